// The WebAssembly modules. Each has all that the one before has, and loads only if it is needed.

import * as core from "./wasm/core.js";
import * as full from "./wasm/full.js";
import * as review from "./wasm/review.js";
import { CellwiseError } from "./errors.js";

/** A workbook in a smaller module lacks some of these methods. */
export type Book = full.Book;
export type ModuleName = (typeof NAMES)[number];

/** `review` adds `check` and its kin, and files other than xlsx. `full` adds drawing and its fonts. */
const NAMES = ["core", "review", "full"] as const;
const LOADERS = { core: "open() or create()", review: "loadReview()", full: "loadDrawing()" };

const modules = { core, review, full };
// They are spelled out so that bundlers find them.
const addresses = {
  core: new URL("wasm/core_bg.wasm", import.meta.url),
  review: new URL("wasm/review_bg.wasm", import.meta.url),
  full: new URL("wasm/full_bg.wasm", import.meta.url),
};
const loaded = new Set<ModuleName>();
let readNow: ((address: URL) => BufferSource) | undefined;

/** Lets a module be loaded at the moment that it is needed, where files can be read at once. */
export function readModulesWith(read: typeof readNow): void {
  readNow = read;
}

/** Whether one module has all that another has. */
export function covers(name: ModuleName, other: ModuleName): boolean {
  return NAMES.indexOf(name) >= NAMES.indexOf(other);
}

function largestLoaded(least: ModuleName): ModuleName | undefined {
  return NAMES.filter((name) => loaded.has(name) && covers(name, least)).pop();
}

export async function load(least: ModuleName): Promise<void> {
  if (readNow || largestLoaded(least)) return;
  await modules[least].default({ module_or_path: addresses[least] });
  loaded.add(least);
}

/** The class of new workbooks that can do at least what `least` can. */
export function bookClass(least: ModuleName): typeof full.Book {
  const name = largestLoaded(least) ?? least;
  if (!loaded.has(name)) {
    if (!readNow) throw new CellwiseError("refused", `in a browser, await ${LOADERS[name]} first`);
    modules[name].initSync({ module: readNow(addresses[name]) });
    loaded.add(name);
  }
  return modules[name].Book as typeof full.Book;
}

export function moduleOf(book: Book): ModuleName {
  return NAMES.find((name) => book instanceof modules[name].Book) ?? "core";
}

/** A copy of a workbook in a larger module. */
export function transferred(book: Book, least: ModuleName, password: string | undefined): Book {
  const Book = bookClass(least);
  const parcel = book.transfer();
  try {
    return Book.from_transfer(
      parcel.xlsx,
      parcel.provenance,
      parcel.is_encrypted ? password : undefined,
    );
  } finally {
    parcel.free();
  }
}
