import type { SpooledRun } from "../build/run-spool.ts";
import { auditReceiptSchema, type AuditUpload } from "../core/chunks/audit.ts";
import type { WorkspaceKey } from "../core/key.ts";
import { type Mining, miningReceiptSchema } from "../core/mining.ts";
import { surveyReceiptSchema, type SurveyUpload } from "../core/survey/survey.ts";
import { type ConsolePolicy, consolePolicy } from "./console-policy.ts";
import { type RemoteIndex, remoteIndex } from "./remote-index.ts";
import { type Api, consoleEndpoint, ConsoleError, parseAnswer, request } from "./request.ts";
import { type RunnerClient, runnerClient } from "./runner-client.ts";
import { sendUntrackedRun } from "./send-run.ts";

export interface ConsoleClient extends ConsolePolicy {
  address: string;
  /** Returns how many were new, and the address of the board. */
  addQuestions(mining: Mining): Promise<{ added: number; url: string }>;
  /** Sends a run that fills no index, such as a mirror's sync. Returns the address of the run's page. */
  upload(run: SpooledRun): Promise<string>;
  /** Returns the address of the page that shows it. */
  sendAudit(index: string, audit: AuditUpload): Promise<string>;
  index(name: string, key: WorkspaceKey): RemoteIndex;
  runner(destination: string): RunnerClient;
  sendSurvey(survey: SurveyUpload): Promise<void>;
}

export function createConsoleClient(url: string, token: string | undefined): ConsoleClient {
  const connection = consoleEndpoint(url, token);
  const { base } = connection;
  const api: Api = {
    base,
    async ask(schema, method, path, body) {
      const answer = parseAnswer(await request(connection, method, path, body), schema);
      if (answer === undefined) throw new ConsoleError(`${base}: does not answer as a Corpusgate console does`);
      return answer;
    },
  };

  return {
    address: base.href,
    ...consolePolicy(connection),
    index: (name, key) => remoteIndex(api, name, key),
    runner: (destination) => runnerClient(connection, destination),
    upload: (run) => sendUntrackedRun(api, run),

    async addQuestions(mining) {
      const { added, url } = await api.ask(miningReceiptSchema, "PUT", "writing-tasks", JSON.stringify(mining));
      return { added, url: new URL(url, base).href };
    },

    async sendAudit(index, audit) {
      const path = `indexes/${encodeURIComponent(index)}/audit`;
      return new URL((await api.ask(auditReceiptSchema, "PUT", path, JSON.stringify(audit))).url, base).href;
    },

    async sendSurvey(survey) {
      await api.ask(surveyReceiptSchema, "PUT", "surveys", JSON.stringify(survey));
    },
  };
}
