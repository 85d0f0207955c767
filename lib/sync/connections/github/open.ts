import { sourceKey } from "../../../core/policy/source-names.ts";
import type { Ask } from "../../../github/api.ts";
import type { Connection, ConnectionContext } from "../connection.ts";
import { asSyncError, createAsk } from "./connect.ts";
import { ownedRepositories } from "./owned-repositories.ts";
import type { GitHubSettings } from "./settings.ts";
import { ThreadSource } from "./thread-source.ts";

/** A repository that is named in the settings is not looked up here, so that a missing one fails on its own. */
export function openGitHub(settings: GitHubSettings, context: ConnectionContext): Connection {
  const { owner, repositories = [] } = settings;
  const open = (): Ask => createAsk(settings, context);
  return {
    async discover() {
      try {
        const ask = open();
        const owned = owner ? await ownedRepositories(ask, owner) : [];
        const sources = [...repositories, ...owned].map((name) => new ThreadSource(name, settings, open));
        return [...new Map(sources.map((source) => [sourceKey(source.name), source])).values()];
      } catch (error) {
        throw asSyncError(error, settings);
      }
    },
  };
}
