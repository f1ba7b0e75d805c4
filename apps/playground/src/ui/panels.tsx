import type { ComponentChildren, VNode } from 'preact';

export function Card(props: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="card" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

/** Named figures. One that is undefined is left out. */
export function Figures({
  of,
  large,
}: {
  of: Record<string, string | undefined>;
  large?: boolean;
}): VNode {
  const shown = Object.entries(of).filter(([, value]) => value !== undefined);
  return (
    <dl class={large ? 'figures large' : 'figures'}>
      {shown.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Problem({ text }: { text?: string }): VNode | null {
  if (!text) return null;
  return (
    <p class="message problem" role="alert">
      {text}
    </p>
  );
}

export function Warnings({ of }: { of: readonly string[] }): VNode {
  return (
    <>
      {of.map((text) => (
        <p key={text} class="message">
          {text}
        </p>
      ))}
    </>
  );
}
