-- DropIndex
DROP INDEX "BaselineDocument_sourceKey_idx";

-- DropIndex
DROP INDEX "RunSignal_sourceId_signal_position_idx";

-- DropTable
PRAGMA foreign_keys=off;
DROP TABLE "BaselineDocument";
PRAGMA foreign_keys=on;

-- DropTable
PRAGMA foreign_keys=off;
DROP TABLE "RunSignal";
PRAGMA foreign_keys=on;

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Workspace" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sessionSecret" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "hadSecondApprover" BOOLEAN NOT NULL DEFAULT false,
    "firstApproverId" TEXT,
    "rawTextDays" INTEGER NOT NULL DEFAULT 90,
    "runDays" INTEGER,
    "copies" JSONB
);
INSERT INTO "new_Workspace" ("copies", "firstApproverId", "hadSecondApprover", "id", "key", "rawTextDays", "runDays", "sessionSecret") SELECT "copies", "firstApproverId", "hadSecondApprover", "id", "key", "rawTextDays", "runDays", "sessionSecret" FROM "Workspace";
DROP TABLE "Workspace";
ALTER TABLE "new_Workspace" RENAME TO "Workspace";
CREATE TABLE "new_RunEntry" (
    "sourceId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "docId" TEXT NOT NULL,
    "docKey" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "superseded" BOOLEAN NOT NULL DEFAULT false,
    "echo" BOOLEAN NOT NULL DEFAULT false,
    "status" TEXT,
    "markers" JSONB,
    "updatedOn" TEXT,
    "outcome" TEXT NOT NULL,
    "reason" TEXT,
    "kind" TEXT NOT NULL,
    "detail" TEXT,
    "contentHash" TEXT,
    "title" TEXT,
    "url" TEXT,
    "sealedHash" TEXT,
    "edits" JSONB,
    "textHash" TEXT,
    "cut" BOOLEAN NOT NULL,
    "measures" JSONB,
    "stripped" INTEGER,
    "resembles" TEXT,
    "similarity" REAL,

    PRIMARY KEY ("sourceId", "position"),
    CONSTRAINT "RunEntry_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "RunSource" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_RunEntry" ("contentHash", "cut", "detail", "digest", "docId", "docKey", "echo", "edits", "kind", "markers", "measures", "outcome", "position", "reason", "resembles", "sealedHash", "similarity", "sourceId", "status", "stripped", "superseded", "textHash", "title", "updatedOn", "url") SELECT "contentHash", "cut", "detail", "digest", "docId", "docKey", "echo", "edits", "kind", "markers", "measures", "outcome", "position", "reason", "resembles", "sealedHash", "similarity", "sourceId", "status", "stripped", "superseded", "textHash", "title", "updatedOn", "url" FROM "RunEntry";
DROP TABLE "RunEntry";
ALTER TABLE "new_RunEntry" RENAME TO "RunEntry";
CREATE INDEX "RunEntry_docKey_sourceId_position_idx" ON "RunEntry"("docKey", "sourceId", "position");
CREATE INDEX "RunEntry_textHash_idx" ON "RunEntry"("textHash");
CREATE INDEX "RunEntry_kind_sourceId_position_idx" ON "RunEntry"("kind", "sourceId", "position");
CREATE TABLE "new_ReviewItem" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "docKey" TEXT NOT NULL,
    "sourceKey" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "sourceId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "survivorKey" TEXT,
    "similarity" REAL,
    "claimerId" TEXT,
    "resolverId" TEXT,
    CONSTRAINT "ReviewItem_sourceId_position_fkey" FOREIGN KEY ("sourceId", "position") REFERENCES "RunEntry" ("sourceId", "position") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "ReviewItem_claimerId_fkey" FOREIGN KEY ("claimerId") REFERENCES "User" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "ReviewItem_resolverId_fkey" FOREIGN KEY ("resolverId") REFERENCES "User" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);
INSERT INTO "new_ReviewItem" ("claimerId", "digest", "docKey", "id", "kind", "position", "resolverId", "similarity", "sourceId", "sourceKey", "state", "survivorKey") SELECT "claimerId", "digest", "docKey", "id", "kind", "position", "resolverId", "similarity", "sourceId", "sourceKey", "state", "survivorKey" FROM "ReviewItem";
DROP TABLE "ReviewItem";
ALTER TABLE "new_ReviewItem" RENAME TO "ReviewItem";
CREATE UNIQUE INDEX "ReviewItem_docKey_key" ON "ReviewItem"("docKey");
CREATE INDEX "ReviewItem_state_kind_id_idx" ON "ReviewItem"("state", "kind", "id");
CREATE INDEX "ReviewItem_sourceKey_state_kind_id_idx" ON "ReviewItem"("sourceKey", "state", "kind", "id");
CREATE INDEX "ReviewItem_claimerId_state_kind_id_idx" ON "ReviewItem"("claimerId", "state", "kind", "id");
CREATE INDEX "ReviewItem_sourceKey_id_idx" ON "ReviewItem"("sourceKey", "id");
CREATE INDEX "ReviewItem_survivorKey_similarity_position_idx" ON "ReviewItem"("survivorKey", "similarity", "position");
CREATE UNIQUE INDEX "ReviewItem_sourceId_position_key" ON "ReviewItem"("sourceId", "position");
CREATE TABLE "new_Baseline" (
    "sourceKey" TEXT NOT NULL PRIMARY KEY,
    "takenAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "revision" INTEGER,
    "admitted" INTEGER NOT NULL,
    "held" INTEGER NOT NULL,
    "findings" INTEGER NOT NULL,
    "admittedNow" INTEGER NOT NULL,
    "heldNow" INTEGER NOT NULL,
    "findingsNow" INTEGER NOT NULL
);
INSERT INTO "new_Baseline" ("admitted", "admittedNow", "findings", "findingsNow", "held", "heldNow", "revision", "sourceKey", "takenAt") SELECT "admitted", "admittedNow", "findings", "findingsNow", "held", "heldNow", "revision", "sourceKey", "takenAt" FROM "Baseline";
DROP TABLE "Baseline";
ALTER TABLE "new_Baseline" RENAME TO "Baseline";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
