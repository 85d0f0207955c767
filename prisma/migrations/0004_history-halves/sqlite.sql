-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Index" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "historyId" TEXT,
    "historyAt" DATETIME,
    "first" INTEGER NOT NULL DEFAULT 0,
    "filling" TEXT
);
INSERT INTO "new_Index" ("historyAt", "historyId", "name") SELECT "historyAt", "historyId", "name" FROM "Index";
DROP TABLE "Index";
ALTER TABLE "new_Index" RENAME TO "Index";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
