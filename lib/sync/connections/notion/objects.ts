// The parts of Notion's replies that are used. Ids lose their hyphens, as in an export.
import { z } from "zod";
import { isObject, type JsonObject } from "../../../core/document.ts";

export const idSchema = z
  .string()
  .transform((id) => id.replaceAll("-", "").toLowerCase())
  .pipe(z.string().regex(/^[\da-f]{32}$/));

export const refSchema = z.object({ object: z.enum(["page", "database", "block"]), id: idSchema });
export type Ref = z.output<typeof refSchema>;

/** Undefined at the top of the workspace. A row's parent is a data source, and names that source's database too. */
const parentSchema = z
  .object({ page_id: idSchema.optional(), database_id: idSchema.optional(), block_id: idSchema.optional() })
  .transform(({ page_id: page, database_id: database, block_id: block }): Ref | undefined => {
    if (page) return { object: "page", id: page };
    if (database) return { object: "database", id: database };
    return block ? { object: "block", id: block } : undefined;
  });

const jsonObject = z.custom<JsonObject>(isObject);
const placed = { id: idSchema, parent: parentSchema, in_trash: z.boolean() };
const timed = { ...placed, created_time: z.string(), last_edited_time: z.string() };

const pageSchema = z.object({
  object: z.literal("page"),
  ...timed,
  is_archived: z.boolean().optional(),
  properties: z.record(z.string(), jsonObject),
});
const databaseSchema = z.object({
  object: z.literal("database"),
  ...placed,
  title: z.array(jsonObject).optional(),
  data_sources: z.array(z.object({ id: idSchema })),
});

export const itemSchema = z.discriminatedUnion("object", [
  pageSchema,
  databaseSchema,
  z.object({ object: z.literal("block"), ...placed }),
]);

/** What a search or a query finds. */
export const resultSchema = z.discriminatedUnion("object", [
  pageSchema,
  z.object({ object: z.literal("data_source"), ...timed }),
]);

/** A block's content is under the key that `type` names. Notion may give a block's id alone. */
export const blockSchema = z.looseObject({
  id: idSchema,
  type: z.string().optional(),
  has_children: z.boolean().optional(),
  in_trash: z.boolean().optional(),
});

export type Page = z.output<typeof pageSchema>;
export type Database = z.output<typeof databaseSchema>;
export type NotionItem = z.output<typeof itemSchema>;
export type Result = z.output<typeof resultSchema>;
export type RawBlock = z.output<typeof blockSchema>;
