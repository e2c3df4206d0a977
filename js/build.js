// Builds the package in dist: three WebAssembly modules, the types of the edits, and the TypeScript.

import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const PROFILE = process.env.CELLWISE_PROFILE ?? "wasm";
const LICENCES = {
  "LICENSE-MIT": "../LICENSE-MIT",
  "LICENSE-APACHE": "../LICENSE-APACHE",
  "LICENSE-FONTS": "../crates/render/fonts/LICENSE",
};
// `npm pack` prints the name of its file on standard output, so that stays free.
const stdio = ["ignore", 2, 2];

function cargo(command, ...args) {
  const env = { ...process.env, CARGO_TARGET_DIR: "../target/js" };
  execFileSync("cargo", [command, "--locked", ...args], { env, stdio });
}

function buildModule(name, ...features) {
  cargo(
    "build",
    "--package=cellwise-js",
    `--target=${TARGET}`,
    `--profile=${PROFILE}`,
    ...features,
  );
  const built = `../target/js/${TARGET}/${PROFILE}/cellwise_js.wasm`;
  cargo("run", "--package=cellwise-bindgen", built, name, "dist/wasm");
}

async function writeEditTypes() {
  const { compile } = await import("json-schema-to-typescript");
  const full = await import("./dist/wasm/full.js");
  full.initSync({ module: readFileSync("dist/wasm/full_bg.wasm") });
  const schema = { ...JSON.parse(full.edit_schema()), title: "Edits" };
  const types = await compile(schema, "Edits", { additionalProperties: false, bannerComment: "" });
  writeFileSync("dist/edits.d.ts", types);
}

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
execSync("npm ci --include=dev --no-audit --no-fund --no-dry-run", { stdio });
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
buildModule("core");
buildModule("review", "--features=review");
buildModule("full", "--features=full");
await writeEditTypes();
execSync("npx tsc", { stdio });
for (const [name, source] of Object.entries(LICENCES)) copyFileSync(source, `dist/${name}`);
