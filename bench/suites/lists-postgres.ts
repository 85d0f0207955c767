import { measureLists } from "../console/lists.ts";
import type { Result } from "../suite.ts";

export default (): Promise<Result> => measureLists("PostgreSQL");
