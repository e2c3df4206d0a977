// Each test has a process of its own, since a module that is loaded stays so.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const IMPORTS = "../crates/cellwise/tests/library/imports";

/** What a script gives, and how many modules it has loaded by then. */
function run(script) {
  const program = `
    const { Module } = WebAssembly;
    let count = 0;
    WebAssembly.Module = new Proxy(Module, { construct: (_, args) => (count++, new Module(...args)) });
    const { create, formula, open } = await import("cellwise");
    const result = await (async () => { ${script} })();
    console.log(JSON.stringify([result, count]));`;
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  const options = ["--input-type=module", "--eval", program];
  return JSON.parse(execFileSync(process.execPath, options, { cwd, encoding: "utf8" }));
}

test("an xlsx needs only the core", () => {
  const script = `return (await open("../examples/loan.xlsx")).get("Verdict");`;
  assert.equal(run(script)[1], 1);
});

test("a workbook keeps its edits and functions when it moves to be checked", () => {
  const script = `
    const book = await create();
    book.register("TWICE", (number) => 2 * number);
    book.set("A1", [[4, formula("=TWICE(A1)"), formula("=1/0")]]);
    return [book.check().map((finding) => finding.cell), book.get("B1")];`;
  assert.deepEqual(run(script), [[["C1"], 8], 2]);
});

test("other kinds of file open, and can be compared with an xlsx", () => {
  for (const name of ["model.xls", "model.ods", "model.xlsb"]) {
    const script = `
      const empty = await create();
      const book = await open("${IMPORTS}/${name}", { allowNotComputed: true, onWarning() {} });
      return JSON.stringify(empty.diff(book)).includes(book.sheets[0]);`;
    assert.deepEqual(run(script), [true, 2]);
  }
});
