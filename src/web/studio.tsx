import { render } from 'preact';
import { App } from './studio/app.tsx';
import { followAddress } from './studio/follow-address.ts';
import { followFiles } from './studio/follow-files.ts';
import { IS_SERVED } from './studio/server.ts';
import { Studio } from './studio/state.ts';
import { restoreTheme } from './ui/theme.ts';
import './styles/studio.css';

async function start(): Promise<void> {
  const studio = new Studio();
  if (IS_SERVED) await followFiles(studio);
  followAddress(studio);
  render(<App studio={studio} />, document.getElementById('studio') as HTMLElement);
}

restoreTheme();
start();
