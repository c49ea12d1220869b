// Reads the files and folders that the user drops or picks.

import type { GivenFile } from './file-store.js';

/** A game's folder also holds code and sounds. Only these files are read from a folder. */
const MAP_FILE = /\.(tmx|tmj|tsx|tsj|tx|tj|tiled-project|ldtk|ldtkl|json|csv|png|map|scen|mesh|gr|co)$/i;
const SKIPPED_FOLDER = /(^|\/)(\.[^/]*|node_modules)\//;

const isUseful = (path: string): boolean => !path.includes('/') || (MAP_FILE.test(path) && !SKIPPED_FOLDER.test(path));

async function read(file: File, name: string): Promise<GivenFile> {
  return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

function checkAny(files: GivenFile[]): GivenFile[] {
  if (!files.length) throw new Error('This folder holds no map.');
  return files;
}

async function readEntry(entry: FileSystemEntry): Promise<GivenFile[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (!isUseful(path)) return [];
    return [await read(await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail)), path)];
  }
  if (SKIPPED_FOLDER.test(`${path}/`)) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: GivenFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return files;
    for (const child of batch) files.push(...(await readEntry(child)));
  }
}

export async function readPicked(list: FileList | null): Promise<GivenFile[]> {
  if (!list?.length) return [];
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  const useful = [...list].filter((file) => isUseful(pathOf(file)));
  return checkAny(await Promise.all(useful.map((file) => read(file, pathOf(file)))));
}

export async function readDropped({ items, files }: DataTransfer): Promise<GivenFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return readPicked(files);
  return checkAny((await Promise.all(entries.map(readEntry))).flat());
}
