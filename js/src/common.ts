// What the package is in Node and in a browser alike.

import { load } from "./modules.js";

export { CellwiseError, type ErrorKind, type Warning } from "./errors.js";
export type {
  CsvOptions,
  DiffOptions,
  OpenOptions,
  RunOptions,
  SaveOptions,
  ScenarioOptions,
  Settings,
} from "./options.js";
export type * from "./reports.js";
export { CellError, formula, type Input, type Rows, type Value } from "./values.js";
export type { Edit } from "./workbook.js";

/** Fetches `check`, `fix`, `explain`, `diff` and `info`. A browser needs this first; Node does not. */
export function loadReview(): Promise<void> {
  return load("review");
}

/** Fetches drawing and its fonts. A browser needs this before a picture or `autofit`; Node does not. */
export function loadDrawing(): Promise<void> {
  return load("full");
}
