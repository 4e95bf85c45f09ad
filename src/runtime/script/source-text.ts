// A script as it was written, for what the bundler leaves out.

const COMMENTS = /\/\*[\s\S]*?(\*\/|$)|(?<![:'"`])\/\/.*/g;

/** No line moves. */
export const withoutComments = (text: string): string =>
  text.replace(COMMENTS, (comment) => comment.replace(/.+/g, ''));

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;
