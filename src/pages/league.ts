// The one page of a league. It holds no data: its script asks the server for what the visitor may see.
import { html } from '../common/html.ts';
import { packageText } from '../common/paths.ts';
import { page } from './shell.ts';

export const leaguePage = (): string =>
  page({
    title: 'gridsoccer league',
    scripts: "'self'",
    isLive: true,
    head: html`<meta name="referrer" content="no-referrer">
<link rel="stylesheet" href="league.css">
<script defer src="league.js"></script>`,
    body: html`<noscript>The league needs JavaScript.</noscript>`,
  });

/** What the page links to, by file name. */
export const leagueFiles = (): Record<'league.js' | 'league.css', string> => ({
  'league.js': packageText('dist/web/league.js'),
  'league.css': packageText('dist/web/league.css'),
});
