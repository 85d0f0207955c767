import { z } from "zod";
import { createHttpClient, type HttpClient, type HttpReply, HttpStatusError, paginate } from "../../http.ts";
import { SyncError } from "../../sync-error.ts";
import type { ConnectionContext } from "../connection.ts";
import {
  blockSchema,
  type NotionItem,
  itemSchema,
  type RawBlock,
  type Ref,
  type Result,
  resultSchema,
} from "./objects.ts";
import type { NotionSettings } from "./settings.ts";

const API_VERSION = "2026-03-11";
const PAGE_SIZE = 100;
/** Notion asks for a later try with this status, as with 429. */
const OVERLOADED = 529;

const listSchema = z.object({
  has_more: z.boolean(),
  next_cursor: z.string().nullable(),
  request_status: z.object({ type: z.string() }).optional(),
});

/** Notion may give a page or database as its id alone, which tells neither where it is nor whether it is in the trash. */
const idOnly = z.strictObject({ object: z.enum(["page", "database"]), id: z.string() });
const withheldSchema = z.union([
  idOnly,
  z.object({ results: z.array(z.unknown()).refine((all) => all.some((one) => idOnly.safeParse(one).success)) }),
]);

/** Thrown after the last item of a list that Notion ended early. */
export class ListCutShort extends SyncError {}

export const isNotFound = (error: unknown): boolean => error instanceof HttpStatusError && error.status === 404;

export class NotionApi {
  /** Notion's own clock at its latest reply, in milliseconds. */
  clock = Number.NaN;
  private readonly http: HttpClient;

  constructor(settings: NotionSettings, context: ConnectionContext) {
    this.http = createHttpClient({
      service: "Notion",
      baseUrl: settings.api_url.replace(/(?:\/v1)?\/?$/, "/v1"),
      context,
      rateLimit: ({ status }) => (status === OVERLOADED ? 1 : undefined),
      headers: () => ({
        authorization: `Bearer ${context.credential(settings.token_env)}`,
        "notion-version": API_VERSION,
      }),
    });
  }

  /** Undefined if it does not exist or is not shared. A linked view of a database gives 400, as does a wrong kind. */
  async get({ object, id }: Ref): Promise<NotionItem | undefined> {
    const reply = await this.http.send(`/${object}s/${id}`, { allow: [400, 404] });
    if (reply.ok) return this.parse(reply, itemSchema);
    // A proxy's 404 must not pass for a deletion.
    reply.json(z.object({ code: z.enum(["object_not_found", "validation_error"]) }));
    return undefined;
  }

  search(): AsyncIterable<Result> {
    return this.post("/search", {});
  }

  children(id: string): AsyncIterable<RawBlock> {
    return this.list(blockSchema, (query) => this.http.send(`/blocks/${id}/children`, { query }));
  }

  /** A query stops at 10,000 rows, so the next starts at the last row's time of creation. A row may come twice. */
  async *rows(dataSource: string): AsyncGenerator<Result> {
    const sorts = [{ timestamp: "created_time", direction: "ascending" }];
    let last = "";
    for (;;) {
      const start = last;
      const filter = start ? { timestamp: "created_time", created_time: { on_or_after: start } } : undefined;
      // Notion does not always sort as it is asked to, and then the next query could skip rows.
      let isSorted = true;
      try {
        for await (const row of this.post(`/data_sources/${dataSource}/query`, { sorts, filter })) {
          isSorted &&= row.created_time >= last;
          last = row.created_time;
          yield row;
        }
        return;
      } catch (error) {
        if (!(error instanceof ListCutShort && isSorted && last > start)) throw error;
      }
    }
  }

  private post(path: string, body: object): AsyncIterable<Result> {
    return this.list(resultSchema, (paging) =>
      this.http.send(path, { method: "POST", json: { ...body, ...paging }, repeatable: true }),
    );
  }

  private async *list<T>(
    item: z.ZodType<T>,
    send: (paging: { page_size: number; start_cursor?: string }) => Promise<HttpReply>,
  ): AsyncGenerator<T> {
    const schema = listSchema.extend({ results: z.array(item) });
    let isWhole = true;
    yield* paginate("Notion", async (cursor) => {
      const page = this.parse(await send({ page_size: PAGE_SIZE, start_cursor: cursor }), schema);
      if ((page.request_status?.type ?? "complete") !== "complete" || (page.has_more && !page.next_cursor))
        isWhole = false;
      return { items: page.results, next: page.has_more ? page.next_cursor : undefined };
    });
    if (!isWhole) throw new ListCutShort("Notion broke off a list before its end.");
  }

  private parse<T>(reply: HttpReply, schema: z.ZodType<T>): T {
    this.clock = Date.parse(reply.headers.get("date") ?? "");
    if (withheldSchema.safeParse(reply.json(z.unknown())).success) {
      throw new SyncError("Notion gave only the id of a page. Check that the integration may read content.");
    }
    return reply.json(schema);
  }
}
