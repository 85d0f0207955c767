-- DropForeignKey
ALTER TABLE "BaselineDocument" DROP CONSTRAINT "BaselineDocument_sourceKey_fkey";

-- DropForeignKey
ALTER TABLE "RunSignal" DROP CONSTRAINT "RunSignal_sourceId_position_fkey";

-- AlterTable
ALTER TABLE "Workspace" DROP COLUMN "writes";

-- AlterTable
ALTER TABLE "RunEntry" ALTER COLUMN "kind" DROP DEFAULT;

-- AlterTable
ALTER TABLE "ReviewItem" DROP COLUMN "flagged",
DROP COLUMN "outcome",
DROP COLUMN "reason",
ALTER COLUMN "kind" DROP DEFAULT;

-- AlterTable
ALTER TABLE "Baseline" ALTER COLUMN "admittedNow" DROP DEFAULT,
ALTER COLUMN "heldNow" DROP DEFAULT,
ALTER COLUMN "findingsNow" DROP DEFAULT;

-- DropTable
DROP TABLE "BaselineDocument";

-- DropTable
DROP TABLE "RunSignal";
