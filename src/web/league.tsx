// A league's pages: the ladder, a team, a game, and the student's or the instructor's own.
import { render } from 'preact';
import { followAddress } from './league/address.ts';
import { LeagueApp } from './league/app.tsx';
import { gameAddress } from './league/game-page.tsx';
import { keepUpToDate } from './league/live.ts';
import { keepAddress } from './ui/address-bar.ts';
import { restoreTheme } from './ui/theme.ts';
import './styles/league.css';

function entry() {
  const hash = gameAddress();
  return hash ? { hash } : undefined;
}

// The browser would scroll before the page that is returned to has been drawn.
history.scrollRestoration = 'manual';
restoreTheme();
followAddress();
keepAddress(entry, followAddress);
keepUpToDate();
render(<LeagueApp />, document.body);
