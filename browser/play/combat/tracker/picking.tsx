import type { ComponentProps } from "preact";
import { Chips } from "../../parts/controls";

/** Chips whose label is in view. */
export function Picking(props: ComponentProps<typeof Chips>) {
  return (
    <>
      <p class="part" aria-hidden="true">
        {props.label}
      </p>
      <Chips {...props} />
    </>
  );
}
