// What every page that gridsoccer writes starts with.
import { type Content, Html, html } from '../common/html.ts';
import { packageText } from '../common/paths.ts';

interface PageParts {
  readonly title: string;
  /** The sources from which it may run scripts. */
  readonly scripts: string;
  /** The text of a style sheet, or the elements that link to files beside the page. */
  readonly head: string | Html;
  readonly body: Content;
  /** Whether its scripts may call the server that it came from. */
  readonly isLive?: boolean;
}

/** The whole style sheet of one kind of report. */
export const reportStyle = (name: 'site/site' | 'feedback' | 'analysis'): string =>
  ['theme', 'report', name].map((part) => packageText(`dist/pages/${part}.css`)).join('');

/** The writer of outputs knows our pages by their generator. */
export function page({ title, scripts, head, body, isLive }: PageParts): string {
  const styles = head instanceof Html ? "'self' file: 'unsafe-inline'" : "'unsafe-inline'";
  const calls = isLive ? "; connect-src 'self'" : '';
  const policy = `default-src 'none'; script-src ${scripts}; style-src ${styles}; img-src data:${calls}`;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="gridsoccer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${new Html(policy)}">
<title>${title}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(packageText('dist/web/icon.svg'))}">
${head instanceof Html ? head : new Html(`<style>${head}</style>`)}
<body>
${body}
</body>
</html>
`.markup;
}
