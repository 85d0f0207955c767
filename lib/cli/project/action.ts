import { loadKey } from "../../build/load-key.ts";
import { loadPolicy } from "../../build/load-policy.ts";
import { dayOf } from "../../core/dates.ts";
import { InputError } from "../../core/errors.ts";
import { chooseAssistant, forAssistant } from "../../core/policy/assistants.ts";
import { createWaiverFinder } from "../../core/policy/waivers.ts";
import { createPolicyScanner } from "../../core/secrets/create-scanner.ts";
import { ConversationError } from "../../core/trust/authored-nodes.ts";
import { countFlaggedPosts, describePostCounts, type PostCounts, sumPostCounts } from "../../core/trust/post-counts.ts";
import { conversationMarkdown, createConversationProjector } from "../../core/trust/project-conversation.ts";
import { inputName } from "../../sources/read-text.ts";
import { readConversations } from "../../sources/records.ts";
import { printError } from "../output.ts";

export interface ProjectFlags {
  policy: string;
  assistant?: string;
  markdown?: boolean;
}

export async function project(file: string, flags: ProjectFlags): Promise<void> {
  const whole = loadPolicy(flags.policy);
  const { policy } = forAssistant({ policy: whole, assistant: chooseAssistant(whole, flags.assistant, flags.policy) });
  const key = loadKey();
  const today = dayOf(new Date());
  const scanner = createPolicyScanner({ policy, key, today });
  const findWaivers = createWaiverFinder({ policy, key, today });
  const projectConversation = createConversationProjector(policy, scanner, findWaivers, key);
  let separator = "";
  let total: PostCounts | undefined;
  for await (const { value, line } of readConversations(file)) {
    try {
      const result = projectConversation(value);
      await write(
        flags.markdown
          ? separator + conversationMarkdown(result, { policy, key })
          : `${JSON.stringify(result.conversation)}\n`,
      );
      for (const { at, rule, confidence } of result.findings) {
        printError(`${inputName(file)}:${line}: ${at}: left out a secret (${rule}, ${confidence} confidence)`);
      }
      const counts = countFlaggedPosts(result.contentTrust);
      if (counts) total = sumPostCounts(total, counts);
      separator = "\n";
    } catch (error) {
      if (!(error instanceof ConversationError)) throw error;
      throw new InputError({ file: inputName(file), line, key: error.key }, error.problem);
    }
  }
  if (total) printError(describePostCounts(total));
}

/** Waits until the text is written, so that a slow reader does not make output pile up in memory. */
function write(text: string): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write(text, resolve));
}
