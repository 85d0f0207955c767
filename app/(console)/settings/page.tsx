import type { ReactNode } from "react";
import { Channels } from "@/components/notices/channels.tsx";
import { SettingsForms } from "@/components/settings/settings-forms.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { load } from "@/lib/server/http/load.ts";
import { getChannels } from "@/lib/server/notices/get-channels.ts";
import { getSettings } from "@/lib/server/settings/get-settings.ts";

export const metadata = { title: "Settings" };

export default async function SettingsPage(): Promise<ReactNode> {
  const settings = await load(getSettings);
  return (
    <>
      <PageHeader title="Settings" description="These hold for the whole workspace. Each change is audited." />
      <SettingsForms {...settings} />
      <Channels initial={await load(getChannels)} />
    </>
  );
}
