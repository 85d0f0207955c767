import { measureCrowd } from "../console/crowd.ts";
import type { Result } from "../suite.ts";

export default (): Promise<Result> => measureCrowd("PostgreSQL");
