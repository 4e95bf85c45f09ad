import { join } from 'node:path';
import { readReplay } from '../../dist/formats/replay.js';
import { filesIn } from './downloads.js';

/** Every public file's path, and that with its text. A replay is decoded. */
export function publishedIn(cwd) {
  const isPublic = ([path]) => /^(site\b|standings\.csv|games\.csv)/.test(path);
  return Object.entries(filesIn(join(cwd, 'results')))
    .filter(isPublic)
    .map(([path, text]) => {
      if (!path.startsWith('site/games/')) return [path, `${path}\n${text}`];
      // Compressed actions may spell anything by chance.
      const file = { ...JSON.parse(JSON.parse(text.slice(text.indexOf('"'), -2))), actions: '' };
      const { result, notes } = readReplay(text).recording;
      return [path, `${path}\n${JSON.stringify([file, result, notes])}`];
    });
}
