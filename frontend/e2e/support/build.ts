import { execFileSync } from "node:child_process";
import { TALLYBOARD } from "./programs";

/** The launcher builds what has changed. Once here, so that no test's time-out has to cover it. */
export default function build(): void {
  execFileSync(TALLYBOARD, ["--version"], { stdio: "inherit" });
}
