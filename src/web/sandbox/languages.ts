/** What the editor's team can be written in. */
export const LANGUAGES = {
  typescript: { name: 'TypeScript', fileName: 'team.ts', opens: /\.m?[jt]s$/i },
  python: { name: 'Python', fileName: 'team.py', opens: /\.py$/i },
} as const;

export type Language = keyof typeof LANGUAGES;

export const LANGUAGE_IDS = Object.keys(LANGUAGES) as Language[];

export const isLanguage = (id: unknown): id is Language => LANGUAGE_IDS.includes(id as Language);

/** The team in the editor, as it stood at one moment. */
export interface TeamSource {
  readonly language: Language;
  readonly text: string;
}

export const isSameSource = (one: TeamSource, other: TeamSource): boolean =>
  one.language === other.language && one.text === other.text;
