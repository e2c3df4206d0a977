// A workbook inside a module, with what must be told to it again if it moves to the other.

import { attempt, CellwiseError, type Warning } from "./errors.js";
import { type Book, covers, type ModuleName, moduleOf, transferred } from "./modules.js";

type Adapter = (args: string) => string;

/** The options of `open` that stay with a workbook, as the module spells them. */
export interface Settings {
  seed: number;
  now: string;
  allow_not_computed: boolean;
  sheet?: string;
  locale?: string;
  password?: string;
}

export class Handle {
  /** The file that it was imported from, which may hold what it does not. */
  origin: string | undefined;
  #book: Book | undefined;
  #hasWarnedOfLinks = false;

  constructor(
    book: Book,
    private readonly settings: Settings,
    private readonly onWarning: (warning: Warning) => void,
    private readonly functions = new Map<string, Adapter>(),
  ) {
    this.#adopt(book, settings.sheet);
  }

  /** Runs a job, throws its error and passes on its warnings. */
  call<T>(job: (book: Book) => T): T {
    const book = this.#book;
    if (!book) throw new CellwiseError("refused", "the workbook has been disposed of");
    const result = attempt(() => job(book));
    const warnings = book.take_warnings();
    if (warnings) (JSON.parse(warnings) as Warning[]).forEach((each) => this.onWarning(each));
    return result;
  }

  /** Like `call`, for a job that gives values. */
  read<T>(job: (book: Book) => T): T {
    if (!this.#hasWarnedOfLinks) this.call((book) => book.warn_of_links());
    this.#hasWarnedOfLinks = true;
    return this.call(job);
  }

  /** Moves the workbook, for good, to a module that can do what `least` can. */
  need(least: ModuleName): void {
    if (covers(this.call(moduleOf), least)) return;
    const [moved, sheet] = this.call(
      (book) => [transferred(book, least, this.settings.password), book.default_sheet()] as const,
    );
    this.dispose();
    this.#adopt(moved, sheet);
  }

  /** A copy of the workbook in the same module as `other`'s. */
  copyFor(other: Handle): Book {
    while (this.call(moduleOf) !== other.call(moduleOf)) {
      this.need(other.call(moduleOf));
      other.need(this.call(moduleOf));
    }
    return this.call((book) => book.copy());
  }

  copy(): Handle {
    const settings = { ...this.settings, sheet: this.call((book) => book.default_sheet()) };
    const copy = new Handle(this.copyFor(this), settings, this.onWarning, new Map(this.functions));
    return Object.assign(copy, { origin: this.origin });
  }

  register(name: string, adapter: Adapter): void {
    // The collector cannot see into the module, so that must not own the function.
    const weak = new WeakRef(adapter);
    this.call((book) => book.register(name, (args: string) => weak.deref()?.(args)));
    this.functions.set(name.toUpperCase(), adapter);
  }

  dispose(): void {
    this.#book?.free();
    this.#book = undefined;
  }

  #adopt(book: Book, sheet: string | undefined): void {
    this.#book = book;
    this.call(() => book.configure(JSON.stringify({ ...this.settings, sheet })));
    for (const [name, adapter] of this.functions) this.register(name, adapter);
  }
}
