import type { ComponentType, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { Explore } from './parts/explore/explore.js';
import { toLink } from './state/link.js';
import { defaultsFor } from './state/presets.js';
import { PARTS, type Part, type Store } from './state/settings.js';
import { useLink } from './state/use-link.js';
import { lazy } from './ui/lazy.js';
import logo from './ui/logo.svg';
import { ThemeContext, useTheme } from './ui/theme.js';

const VIEWS: Record<Exclude<Part, 'data'>, ComponentType<Store>> = {
  explore: Explore,
  learn: lazy(async () => (await import('./parts/learn/learn.js')).Learn),
  kernel: lazy(async () => (await import('./parts/kernel/your-kernel.js')).YourKernel),
};
const YourData = lazy(async () => (await import('./parts/data/your-data.js')).YourData);

export function App(): VNode {
  const { settings, update, notice, dismiss } = useLink();
  const [theme, toggleTheme] = useTheme();
  // Each part reopens as it was left.
  const visited = useRef<Partial<Record<Part, typeof settings>>>({}).current;
  visited[settings.part] = settings;
  const View = settings.part !== 'data' && VIEWS[settings.part];
  return (
    <ThemeContext.Provider value={theme}>
      <header class="masthead">
        <h1>
          <img src={logo} alt="" width={28} height={28} /> SVM Playground
        </h1>
        <nav aria-label="Parts">
          {(Object.keys(PARTS) as Part[]).map((part) => (
            <a
              key={part}
              href={toLink(visited[part] ?? defaultsFor(part))}
              aria-current={part === settings.part ? 'page' : undefined}
            >
              {PARTS[part]}
            </a>
          ))}
        </nav>
        <button onClick={toggleTheme}>{theme === 'dark' ? 'Light' : 'Dark'} theme</button>
      </header>
      <main>
        {notice && (
          <p class="message notice" role="alert">
            {notice} <button onClick={dismiss}>Dismiss</button>
          </p>
        )}
        {View && <View settings={settings} update={update} />}
        {/* A link holds neither a file nor a model, so this part stays alive behind the others. */}
        {visited.data && (
          <div hidden={!!View}>
            <YourData settings={visited.data} update={update} shown={!View} />
          </div>
        )}
      </main>
    </ThemeContext.Provider>
  );
}
