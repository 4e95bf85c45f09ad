/** What the editor's team can be written in. */
export const STUDIO_LANGUAGES = {
  typescript: { name: 'TypeScript', fileName: 'team.ts', opens: /\.m?[jt]s$/i },
  python: { name: 'Python', fileName: 'team.py', opens: /\.py$/i },
} as const;

export type StudioLanguage = keyof typeof STUDIO_LANGUAGES;

export const LANGUAGE_IDS = Object.keys(STUDIO_LANGUAGES) as StudioLanguage[];

export const isLanguage = (id: unknown): id is StudioLanguage => LANGUAGE_IDS.includes(id as StudioLanguage);

/** The team in the editor, as it stood at one moment. */
export interface EditorSource {
  readonly language: StudioLanguage;
  readonly text: string;
}

export const isSameSource = (one: EditorSource, other: EditorSource): boolean =>
  one.language === other.language && one.text === other.text;
