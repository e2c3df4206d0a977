import { open, realpath, rename, rm, stat } from "node:fs/promises";

/** Replaces a file whole or not at all. It keeps its permissions, and a link to it stays a link. */
export async function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  const draft = `${target}.${crypto.randomUUID()}.tmp`;
  const file = await open(draft, "wx", old?.mode);
  try {
    if (old) await file.chmod(old.mode);
    await file.writeFile(bytes);
    await file.sync();
    await file.close();
    await rename(draft, target);
  } catch (error) {
    await file.close();
    await rm(draft, { force: true });
    throw error;
  }
}
