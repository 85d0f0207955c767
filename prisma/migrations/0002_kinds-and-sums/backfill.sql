UPDATE "RunEntry" SET "kind" = "outcome" || COALESCE(' ' || "reason", '') || COALESCE(' ' || (
  SELECT string_agg(g."signal", ' ') FROM "RunSignal" g
  WHERE g."sourceId" = "RunEntry"."sourceId" AND g."position" = "RunEntry"."position"), '');

UPDATE "ReviewItem" AS i SET
  "kind" = e."kind",
  "survivorKey" = CASE WHEN e."reason" = 'near_duplicate' AND i."state" <> 'gone' THEN e."resembles" END,
  "similarity" = CASE WHEN e."reason" = 'near_duplicate' AND i."state" <> 'gone' THEN e."similarity" END
FROM "RunEntry" e WHERE e."sourceId" = i."sourceId" AND e."position" = i."position";

INSERT INTO "Cluster" ("sourceKey", "survivorKey", "size")
SELECT "sourceKey", "survivorKey", COUNT(*) FROM "ReviewItem" WHERE "survivorKey" IS NOT NULL GROUP BY 1, 2
UNION ALL
SELECT '', "survivorKey", COUNT(*) FROM "ReviewItem" WHERE "survivorKey" IS NOT NULL GROUP BY 2;

UPDATE "RunFinding" SET "current" = true WHERE EXISTS (
  SELECT 1 FROM "ReviewItem" i
  WHERE i."sourceId" = "RunFinding"."sourceId" AND i."position" = "RunFinding"."position" AND i."state" <> 'gone');

INSERT INTO "FoundValue" ("fingerprint", "places", "surePlaces", "latestId")
SELECT "fingerprint", COUNT(*), COUNT(*) FILTER (WHERE "confidence" = 'high'), MAX("id")
FROM "RunFinding" WHERE "current" GROUP BY 1;

INSERT INTO "BaselineChange" ("docKey", "sourceKey", "docId", "was", "change")
SELECT i."docKey", i."sourceKey", e."docId", COALESCE(d."digest", ''),
  CASE WHEN d."docKey" IS NULL THEN 'added' ELSE 'changed' END
FROM "ReviewItem" i
JOIN "Baseline" b ON b."sourceKey" = i."sourceKey"
JOIN "RunEntry" e ON e."sourceId" = i."sourceId" AND e."position" = i."position"
LEFT JOIN "BaselineDocument" d ON d."docKey" = i."docKey"
WHERE i."state" <> 'gone' AND i."digest" <> COALESCE(d."digest", '')
UNION ALL
SELECT d."docKey", d."sourceKey", d."docId", d."digest", 'gone' FROM "BaselineDocument" d
WHERE NOT EXISTS (SELECT 1 FROM "ReviewItem" i WHERE i."docKey" = d."docKey" AND i."state" <> 'gone');

UPDATE "Baseline" AS b SET
  "admittedNow" = (
    SELECT COUNT(*) FROM "ReviewItem" i
    WHERE i."sourceKey" = b."sourceKey" AND i."state" <> 'gone' AND i."outcome" <> 'held'),
  "heldNow" = (
    SELECT COUNT(*) FROM "ReviewItem" i
    WHERE i."sourceKey" = b."sourceKey" AND i."state" <> 'gone' AND i."outcome" = 'held'),
  "findingsNow" = (
    SELECT COUNT(DISTINCT f."fingerprint") FROM "RunSource" s JOIN "RunFinding" f ON f."sourceId" = s."id"
    WHERE s."key" = b."sourceKey" AND f."current");
