// What a tournament's pages gain from a script: search, copy buttons, and pairings that open from a link.
import { copyText } from './ui/clipboard.ts';
import { isFound } from './ui/search.ts';

const all = <Found extends HTMLElement>(selector: string, within: ParentNode = document) => [
  ...within.querySelectorAll<Found>(selector),
];

/** A row's own square is amid its opponents' in a Swiss tournament, and a fair place to start in any. */
function scrollToOwnSquare(): void {
  const square = document.querySelector<HTMLElement>('.cross tr:not([hidden]) .self');
  const scroller = square?.closest('.cross-scroll');
  if (square && scroller) scroller.scrollLeft = square.offsetLeft - scroller.clientWidth * 0.6;
}

/** Hides each `data-find` element whose `.team` lacks a word of the search. */
function offerSearch(search: HTMLElement): void {
  const [input] = all<HTMLInputElement>('input', search);
  const [output] = all('output', search);
  const items = all('[data-find]').map((element) => ({
    element,
    text: element.querySelector('.team')?.textContent ?? '',
  }));
  const filter = () => {
    for (const { element, text } of items) element.hidden = !isFound(text, input.value);
    const found = new Set(items.filter(({ element }) => !element.hidden).map(({ text }) => text));
    output.textContent = input.value.trim() === '' ? '' : `${found.size || 'None'} found`;
    scrollToOwnSquare();
  };
  input.addEventListener('input', filter);
  // Going back restores what was typed, after the page is shown.
  addEventListener('pageshow', () => setTimeout(() => input.value && filter()));
  search.hidden = false;
}

function openLinkedPairing(): void {
  const target = document.getElementById(location.hash.slice(1));
  if (!(target instanceof HTMLDetailsElement)) return;
  target.hidden = false;
  target.open = true;
  target.scrollIntoView();
}

function offerCopy(command: HTMLElement): void {
  const button = Object.assign(document.createElement('button'), { type: 'button', textContent: 'Copy' });
  button.addEventListener('click', () => {
    getSelection()?.selectAllChildren(command);
    if (copyText(command.textContent)) button.textContent = 'Copied';
  });
  button.addEventListener('blur', () => {
    button.textContent = 'Copy';
  });
  command.after(button);
}

/** Titles are made when they are wanted, since a large table has tens of thousands of cells. */
function describeCell({ target }: Event): void {
  const link = (target as Element).closest<HTMLAnchorElement>('td > a');
  if (!link) return;
  const place = Number(link.hash.replace('#against-', ''));
  const team = link.closest('tr')?.querySelector('.team')?.textContent;
  const opponent = all('.cross thead .team')[place].textContent;
  link.title = `${team} won ${link.textContent} against ${opponent}`;
}

all('search').forEach(offerSearch);
all('.command code').forEach(offerCopy);
document.querySelector('.cross')?.addEventListener('mouseover', describeCell);
addEventListener('hashchange', openLinkedPairing);
openLinkedPairing();
