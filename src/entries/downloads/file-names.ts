// What the name of a file that was handed in says of it.

/** Canvas adds -1, -2 and at last a UUID to a name that it has seen before. Browsers add " (1)". */
const COPY_MARK = /(?:-\d{1,2}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\(\d+\))+(?=(\.[^.]*)?$)/;
/** Editors and browsers add these endings, and some course systems take no other. */
const ADDED_ENDING = /(?<=\.(?:py|ipynb|[cm]?[jt]s|tcl|c|cc|cpp|h|hpp))\.txt$|(?<=\.ipynb)\.json$/i;

export const isZipName = (name: string): boolean => /\.zip$/i.test(name);

export const withoutCopyMark = (name: string): string => name.replace(COPY_MARK, '') || name;

/** 0 for a name that has no such mark. */
export function copyNumberOf(name: string): number {
  const [mark = '0'] = COPY_MARK.exec(name) ?? [];
  return mark.length > 30 ? Infinity : Number(mark.match(/\d+/g)?.at(-1));
}

/** One that is unpacked. */
export const isArchiveName = (name: string): boolean =>
  /\.(zip|tar|tgz|tar\.gz)$/i.test(withoutCopyMark(name));

/** Of any kind. A .gz by itself is more likely to be data. */
export const isAnyArchiveName = (name: string): boolean =>
  isArchiveName(name) || /\.(7z|rar|zipx|tbz2?|txz|tar\.\w+|py\.gz)$/i.test(withoutCopyMark(name));

export const withoutAddedEnding = (name: string): string => name.replace(ADDED_ENDING, '');

export const mayWrapCode = (name: string): boolean => isAnyArchiveName(name) || ADDED_ENDING.test(name);
