// Making a workbook, from bytes or from nothing.

import { attempt, CellwiseError, type Warning } from "./errors.js";
import { Handle, type Settings } from "./handle.js";
import { type Book, bookClass, load, type ModuleName } from "./modules.js";
import { type OpenOptions, snakeCased } from "./options.js";

export type Bytes = Uint8Array | ArrayBuffer | Blob;

export async function openHandle(
  source: Bytes | null,
  options: OpenOptions,
  name?: string,
): Promise<Handle> {
  const {
    allow_not_computed = false,
    seed = randomSeed(),
    now = localTime(),
    sheet,
    on_warning = log,
    ...others
  } = snakeCased(options);
  const { locale, password, ...csv } = others;
  if (!source && Object.keys(csv).length) {
    throw new TypeError(`${Object.keys(csv)[0]} is no option of an empty workbook`);
  }
  const bytes = source && (await bytesOf(source));
  const open = async (least: ModuleName) => {
    await load(least);
    const Book = bookClass(least);
    if (!bytes) return Book.blank();
    const [secret, tag] = [password as string | undefined, locale as string | undefined];
    return attempt(() => Book.open(bytes, name, secret, tag, JSON.stringify(csv)));
  };
  const book = await inSmallestModule(bytes, open);
  const time = (now instanceof Date ? now.toISOString() : String(now)).replace(/Z$/, "");
  const settings = { allow_not_computed, seed, now: time, sheet, locale, password } as Settings;
  const [warn, problem] = [on_warning as typeof log, book.import_note()];
  if (problem) warn({ kind: "left-out", place: name ?? "", problem });
  return new Handle(book, settings, warn);
}

/** The core module reads xlsx. An xlsb or an ods is a zip too, and shows itself by failing there. */
async function inSmallestModule(
  bytes: Uint8Array | null,
  open: (least: ModuleName) => Promise<Book>,
): Promise<Book> {
  const isZip = bytes?.[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 0x03;
  try {
    if (!bytes || isZip) return await open("core");
  } catch (error) {
    if (!(error instanceof CellwiseError && error.kind === "format")) throw error;
  }
  return open("review");
}

async function bytesOf(source: Bytes): Promise<Uint8Array> {
  if (source instanceof Uint8Array) return source;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
  throw new TypeError("expected a Uint8Array, an ArrayBuffer or a Blob");
}

function randomSeed(): number {
  return Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
}

/** The local time, in a date's UTC fields. */
function localTime(): Date {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
}

function log({ place, problem }: Warning): void {
  console.warn(`cellwise: ${place ? `${place}: ` : ""}${problem}`);
}
