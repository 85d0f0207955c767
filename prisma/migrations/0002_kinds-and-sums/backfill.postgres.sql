UPDATE "RunSource" AS s SET "tally" = COALESCE((
  SELECT json_object_agg("kind", "count") FROM (
    SELECT "kind", COUNT(*) AS "count" FROM "RunEntry" WHERE "sourceId" = s."id" GROUP BY "kind") AS kinds), '{}');
