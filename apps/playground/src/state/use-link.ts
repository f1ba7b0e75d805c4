import { useEffect, useState } from 'preact/hooks';
import { fromLink, toLink } from './link.js';
import type { Store } from './settings.js';

/** Browsers limit how often a page may rewrite its address, and a drag would pass that limit. */
const WRITE_DELAY_MS = 200;

/** The settings, kept in step with the address bar. */
export function useLink(): Store & { notice?: string; dismiss: () => void } {
  const [{ settings, damaged }, setState] = useState(() => fromLink(location.hash));
  useEffect(() => {
    const read = (): void => setState(fromLink(location.hash));
    addEventListener('hashchange', read);
    return () => removeEventListener('hashchange', read);
  }, []);
  useEffect(() => {
    const before = location.hash;
    const timer = setTimeout(() => {
      if (location.hash === before) history.replaceState(null, '', toLink(settings));
    }, WRITE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [settings]);

  const names = damaged.slice(0, 5).map((name) => `“${name.slice(0, 20)}”`);
  return {
    settings,
    update: (change) => setState((old) => ({ ...old, settings: { ...old.settings, ...change } })),
    notice:
      names.length > 0
        ? `This link is damaged: ${names.join(', ')} could not be read, so defaults are used.`
        : undefined,
    dismiss: () => setState((old) => ({ ...old, damaged: [] })),
  };
}
