UPDATE "RunSource" AS s SET "tally" = COALESCE((
  SELECT json_group_object("kind", "count") FROM (
    SELECT "kind", COUNT(*) AS "count" FROM "RunEntry" WHERE "sourceId" = s."id" GROUP BY "kind") AS kinds), '{}');
