-- DropIndex
DROP INDEX "RunEntry_sourceId_outcome_position_idx";

-- DropIndex
DROP INDEX "RunEntry_sourceId_reason_position_idx";

-- DropIndex
DROP INDEX "ReviewItem_state_id_idx";

-- DropIndex
DROP INDEX "ReviewItem_state_outcome_id_idx";

-- DropIndex
DROP INDEX "ReviewItem_state_reason_id_idx";

-- DropIndex
DROP INDEX "ReviewItem_state_flagged_id_idx";

-- DropIndex
DROP INDEX "ReviewItem_state_claimerId_id_idx";

-- DropIndex
DROP INDEX "ReviewItem_sourceKey_state_id_idx";

-- DropIndex
DROP INDEX "RunFinding_fingerprint_id_idx";

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "expiring" JSON;

-- AlterTable
ALTER TABLE "RunEntry" ADD COLUMN     "kind" TEXT COLLATE "C" NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "ReviewItem" ADD COLUMN     "kind" TEXT COLLATE "C" NOT NULL DEFAULT '',
ADD COLUMN     "similarity" DOUBLE PRECISION,
ADD COLUMN     "survivorKey" TEXT COLLATE "C";

-- AlterTable
ALTER TABLE "Baseline" ADD COLUMN     "admittedNow" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "findingsNow" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "heldNow" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "RunFinding" ADD COLUMN     "current" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Publication" (
    "id" SERIAL NOT NULL,
    "runNumber" INTEGER NOT NULL,
    "stage" TEXT COLLATE "C" NOT NULL,
    "cursor" JSON,

    CONSTRAINT "Publication_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Denial" (
    "id" SERIAL NOT NULL,
    "sourceKey" TEXT COLLATE "C" NOT NULL,
    "lastSourceId" INTEGER NOT NULL,
    "cursor" JSON,

    CONSTRAINT "Denial_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Cluster" (
    "sourceKey" TEXT COLLATE "C" NOT NULL,
    "survivorKey" TEXT COLLATE "C" NOT NULL,
    "size" INTEGER NOT NULL,

    CONSTRAINT "Cluster_pkey" PRIMARY KEY ("sourceKey","survivorKey")
);

-- CreateTable
CREATE TABLE "BaselineChange" (
    "docKey" TEXT COLLATE "C" NOT NULL,
    "sourceKey" TEXT COLLATE "C" NOT NULL,
    "docId" TEXT COLLATE "C" NOT NULL,
    "was" TEXT COLLATE "C" NOT NULL,
    "change" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "BaselineChange_pkey" PRIMARY KEY ("docKey")
);

-- CreateTable
CREATE TABLE "FoundValue" (
    "fingerprint" TEXT COLLATE "C" NOT NULL,
    "places" INTEGER NOT NULL,
    "surePlaces" INTEGER NOT NULL,
    "latestId" INTEGER,

    CONSTRAINT "FoundValue_pkey" PRIMARY KEY ("fingerprint")
);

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

-- CreateIndex
CREATE INDEX "RunEntry_kind_sourceId_position_idx" ON "RunEntry"("kind", "sourceId", "position");

-- CreateIndex
CREATE INDEX "ReviewItem_state_kind_id_idx" ON "ReviewItem"("state", "kind", "id");

-- CreateIndex
CREATE INDEX "ReviewItem_sourceKey_state_kind_id_idx" ON "ReviewItem"("sourceKey", "state", "kind", "id");

-- CreateIndex
CREATE INDEX "ReviewItem_claimerId_state_kind_id_idx" ON "ReviewItem"("claimerId", "state", "kind", "id");

-- CreateIndex
CREATE INDEX "ReviewItem_sourceKey_id_idx" ON "ReviewItem"("sourceKey", "id");

-- CreateIndex
CREATE INDEX "ReviewItem_survivorKey_similarity_position_idx" ON "ReviewItem"("survivorKey", "similarity", "position");

-- CreateIndex
CREATE INDEX "RunFinding_runNumber_fingerprint_idx" ON "RunFinding"("runNumber", "fingerprint");

-- CreateIndex
CREATE INDEX "RunFinding_fingerprint_current_id_idx" ON "RunFinding"("fingerprint", "current", "id");

-- AddForeignKey
ALTER TABLE "Publication" ADD CONSTRAINT "Publication_runNumber_fkey" FOREIGN KEY ("runNumber") REFERENCES "Run"("number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BaselineChange" ADD CONSTRAINT "BaselineChange_sourceKey_fkey" FOREIGN KEY ("sourceKey") REFERENCES "Baseline"("sourceKey") ON DELETE CASCADE ON UPDATE CASCADE;
