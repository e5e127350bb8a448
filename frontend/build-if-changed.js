// Maven runs this on every build. Each step leaves a digest of its inputs beside its output, so
// deleting the output or changing an input repeats the step, and nothing else does.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function filesUnder(path) {
  if (statSync(path).isFile()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

function runIfChanged(command, inputs, stamp) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  execSync(command, { stdio: "inherit" });
  writeFileSync(stamp, digest);
}

runIfChanged("npm ci --include=dev", ["package-lock.json"], "node_modules/.installed");
runIfChanged(
  "npm run --silent build -- --logLevel warn",
  ["package-lock.json", "vite.config.ts", "tsconfig.json", "index.html", "admin", "public", "src"],
  "target/classes/META-INF/frontend.sha256",
);
