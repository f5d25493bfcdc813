import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface PanelProps {
  title: string;
  children: ComponentChildren;
  /** When this changes, the panel is brought into view and takes the focus. */
  arrival?: string | number;
  class?: string;
}

let hasInteracted = false;
for (const event of ["click", "keydown"]) {
  addEventListener(
    event,
    () => {
      hasInteracted = true;
    },
    { capture: true, once: true },
  );
}

export function Panel({ title, children, arrival, ...rest }: PanelProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (arrival === undefined || !hasInteracted || !heading.current || !document.hasFocus()) return;
    heading.current.focus({ preventScroll: true });
    const { top } = heading.current.getBoundingClientRect();
    if (top < 60 || top > innerHeight / 3) heading.current.scrollIntoView();
  }, [arrival]);
  return (
    <section class={`panel ${rest.class ?? ""}`} aria-label={title}>
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </section>
  );
}

export function Row({ children, ...rest }: { children: ComponentChildren; class?: string }) {
  return <div class={`controls ${rest.class ?? ""}`}>{children}</div>;
}

export function More({ title, children, isOpen }: { title: string; children: ComponentChildren; isOpen?: boolean }) {
  // After its first showing, it is the reader's to open and close.
  const wasOpen = useRef(isOpen);
  return (
    <details class="more" open={wasOpen.current}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

interface NoticeProps {
  title: string;
  lines?: string[];
  children?: ComponentChildren;
  class?: string;
}

export function Notice({ title, lines = [], children, ...rest }: NoticeProps) {
  return (
    <div class={`notice ${rest.class ?? ""}`} role="alert">
      <b>{title}</b>
      {lines.length > 0 && <Lines lines={lines} />}
      {children}
    </div>
  );
}

export function Lines({ lines }: { lines: string[] }) {
  return (
    <ul class="lines">
      {lines.map((line, at) => (
        <li key={at}>{line}</li>
      ))}
    </ul>
  );
}

export function Fact({ label, children }: { label: string; children: ComponentChildren }) {
  const isBlank = !children || (Array.isArray(children) && !children.length);
  return isBlank ? null : (
    <div class="fact">
      <b>{label}</b> {children}
    </div>
  );
}

export function Link({ to }: { to: { name: string; url: string } }) {
  return (
    <a class="link" href={to.url}>
      {to.name}
    </a>
  );
}

/** Prose that Hexwright has rendered and cleaned, as it is on the site's own pages. */
export function Prose({ html }: { html: string }) {
  return <div class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}
