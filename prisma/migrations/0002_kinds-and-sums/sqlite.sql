-- AlterTable
ALTER TABLE "Run" ADD COLUMN "expiring" JSONB;

-- CreateTable
CREATE TABLE "Publication" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "runNumber" INTEGER NOT NULL,
    "stage" TEXT NOT NULL,
    "cursor" JSONB,
    CONSTRAINT "Publication_runNumber_fkey" FOREIGN KEY ("runNumber") REFERENCES "Run" ("number") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Denial" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sourceKey" TEXT NOT NULL,
    "lastSourceId" INTEGER NOT NULL,
    "cursor" JSONB
);

-- CreateTable
CREATE TABLE "Cluster" (
    "sourceKey" TEXT NOT NULL,
    "survivorKey" TEXT NOT NULL,
    "size" INTEGER NOT NULL,

    PRIMARY KEY ("sourceKey", "survivorKey")
);

-- CreateTable
CREATE TABLE "BaselineChange" (
    "docKey" TEXT NOT NULL PRIMARY KEY,
    "sourceKey" TEXT NOT NULL,
    "docId" TEXT NOT NULL,
    "was" TEXT NOT NULL,
    "change" TEXT NOT NULL,
    CONSTRAINT "BaselineChange_sourceKey_fkey" FOREIGN KEY ("sourceKey") REFERENCES "Baseline" ("sourceKey") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "FoundValue" (
    "fingerprint" TEXT NOT NULL PRIMARY KEY,
    "places" INTEGER NOT NULL,
    "surePlaces" INTEGER NOT NULL,
    "latestId" INTEGER
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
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
    "kind" TEXT NOT NULL DEFAULT '',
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
INSERT INTO "new_RunEntry" ("contentHash", "cut", "detail", "digest", "docId", "docKey", "echo", "edits", "markers", "measures", "outcome", "position", "reason", "resembles", "sealedHash", "similarity", "sourceId", "status", "stripped", "superseded", "textHash", "title", "updatedOn", "url") SELECT "contentHash", "cut", "detail", "digest", "docId", "docKey", "echo", "edits", "markers", "measures", "outcome", "position", "reason", "resembles", "sealedHash", "similarity", "sourceId", "status", "stripped", "superseded", "textHash", "title", "updatedOn", "url" FROM "RunEntry";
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
    "kind" TEXT NOT NULL DEFAULT '',
    "survivorKey" TEXT,
    "similarity" REAL,
    "outcome" TEXT NOT NULL,
    "reason" TEXT,
    "flagged" BOOLEAN NOT NULL,
    "claimerId" TEXT,
    "resolverId" TEXT,
    CONSTRAINT "ReviewItem_sourceId_position_fkey" FOREIGN KEY ("sourceId", "position") REFERENCES "RunEntry" ("sourceId", "position") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "ReviewItem_claimerId_fkey" FOREIGN KEY ("claimerId") REFERENCES "User" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "ReviewItem_resolverId_fkey" FOREIGN KEY ("resolverId") REFERENCES "User" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);
INSERT INTO "new_ReviewItem" ("claimerId", "digest", "docKey", "flagged", "id", "outcome", "position", "reason", "resolverId", "sourceId", "sourceKey", "state") SELECT "claimerId", "digest", "docKey", "flagged", "id", "outcome", "position", "reason", "resolverId", "sourceId", "sourceKey", "state" FROM "ReviewItem";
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
    "admittedNow" INTEGER NOT NULL DEFAULT 0,
    "heldNow" INTEGER NOT NULL DEFAULT 0,
    "findingsNow" INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "new_Baseline" ("admitted", "findings", "held", "revision", "sourceKey", "takenAt") SELECT "admitted", "findings", "held", "revision", "sourceKey", "takenAt" FROM "Baseline";
DROP TABLE "Baseline";
ALTER TABLE "new_Baseline" RENAME TO "Baseline";
CREATE TABLE "new_RunFinding" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "runNumber" INTEGER NOT NULL,
    "sourceId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "rule" TEXT NOT NULL,
    "confidence" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "shape" TEXT NOT NULL,
    "at" TEXT NOT NULL,
    "line" INTEGER NOT NULL,
    "current" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "RunFinding_runNumber_fkey" FOREIGN KEY ("runNumber") REFERENCES "Run" ("number") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "RunFinding_sourceId_position_fkey" FOREIGN KEY ("sourceId", "position") REFERENCES "RunEntry" ("sourceId", "position") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_RunFinding" ("at", "confidence", "fingerprint", "id", "line", "position", "rule", "runNumber", "shape", "sourceId") SELECT "at", "confidence", "fingerprint", "id", "line", "position", "rule", "runNumber", "shape", "sourceId" FROM "RunFinding";
DROP TABLE "RunFinding";
ALTER TABLE "new_RunFinding" RENAME TO "RunFinding";
CREATE INDEX "RunFinding_runNumber_id_idx" ON "RunFinding"("runNumber", "id");
CREATE INDEX "RunFinding_runNumber_fingerprint_idx" ON "RunFinding"("runNumber", "fingerprint");
CREATE INDEX "RunFinding_fingerprint_current_id_idx" ON "RunFinding"("fingerprint", "current", "id");
CREATE INDEX "RunFinding_sourceId_position_idx" ON "RunFinding"("sourceId", "position");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE UNIQUE INDEX "Publication_runNumber_key" ON "Publication"("runNumber");

-- CreateIndex
CREATE INDEX "Cluster_size_idx" ON "Cluster"("size");

-- CreateIndex
CREATE INDEX "Cluster_sourceKey_size_survivorKey_idx" ON "Cluster"("sourceKey", "size" DESC, "survivorKey");

-- CreateIndex
CREATE INDEX "BaselineChange_sourceKey_change_docId_idx" ON "BaselineChange"("sourceKey", "change", "docId");

-- CreateIndex
CREATE INDEX "FoundValue_latestId_idx" ON "FoundValue"("latestId");

-- CreateIndex
CREATE INDEX "RunSource_key_idx" ON "RunSource"("key");
