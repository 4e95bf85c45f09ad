import type { Language } from '../language.ts';
import { packPython } from '../program/python.ts';
import { peekCells } from './cells.ts';

const TEAM_CLASS = /^class[ \t]+\w+[ \t]*\([^)]{0,300}\bTeam\b/m;

/** A Jupyter notebook. It plays as Python. */
export const notebook: Language = {
  extensions: ['.ipynb'],
  entryNames: [],
  definesTeam: (path) => TEAM_CLASS.test(peekCells(path)),
  mayImportTeam: () => false,
  pack: packPython,
};
