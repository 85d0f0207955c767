import {
  Database,
  FlaskConical,
  GitPullRequest,
  History,
  Inbox,
  KeyRound,
  Layers,
  LayoutDashboard,
  ListFilter,
  type LucideIcon,
  PenLine,
  ScanSearch,
  ScrollText,
  Settings,
  ShieldAlert,
  Siren,
  Users,
  Workflow,
} from "lucide-react";
import type { Permission } from "@/lib/permissions.ts";

interface Destination {
  href: string;
  label: string;
  permission: Permission;
}

interface NavigationGroup {
  label?: string;
  /** A link with `tabs` stands for all of them. */
  links: (Destination & { icon: LucideIcon; tabs?: Destination[] })[];
}

export const RULE_PAGES: Destination[] = [
  { href: "/roster", label: "Roster", permission: "console:use" },
  { href: "/denylist", label: "Denylist", permission: "console:use" },
  { href: "/secret-rules", label: "Secret rules", permission: "console:use" },
  { href: "/hygiene", label: "Hygiene", permission: "run:read" },
];

export const NAVIGATION: NavigationGroup[] = [
  {
    links: [
      { href: "/", label: "Overview", icon: LayoutDashboard, permission: "console:use" },
      { href: "/requests", label: "Requests", icon: Inbox, permission: "console:use" },
      { href: "/quarantine", label: "Quarantine", icon: ShieldAlert, permission: "run:read" },
      { href: "/findings", label: "Findings", icon: ScanSearch, permission: "run:read" },
      { href: "/incidents", label: "Incidents", icon: Siren, permission: "run:read" },
      { href: "/tasks", label: "Writing tasks", icon: PenLine, permission: "console:use" },
    ],
  },
  {
    label: "Policy",
    links: [
      { href: "/sources", label: "Sources", icon: Database, permission: "console:use" },
      { href: "/roster", label: "Lists and rules", icon: ListFilter, permission: "console:use", tabs: RULE_PAGES },
      { href: "/changes", label: "Changes", icon: GitPullRequest, permission: "console:use" },
      { href: "/revisions", label: "Revisions", icon: History, permission: "console:use" },
    ],
  },
  {
    label: "Gate",
    links: [
      { href: "/runs", label: "Runs", icon: Workflow, permission: "run:read" },
      { href: "/indexes", label: "Indexes", icon: Layers, permission: "run:read" },
      { href: "/playground", label: "Playground", icon: FlaskConical, permission: "console:use" },
    ],
  },
  {
    label: "Workspace",
    links: [
      { href: "/people", label: "People", icon: Users, permission: "people:manage" },
      { href: "/tokens", label: "Tokens", icon: KeyRound, permission: "tokens:manage" },
      { href: "/audit", label: "Audit", icon: ScrollText, permission: "audit:read" },
      { href: "/settings", label: "Settings", icon: Settings, permission: "settings:manage" },
    ],
  },
];
