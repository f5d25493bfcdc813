// The buttons and fields that the tools are made of.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { guardAgainstRepeat } from "./double-taps";

interface ButtonProps {
  onPress: () => void;
  children: ComponentChildren;
  /** It cannot be pressed. A text is shown as the reason. */
  refused?: string | boolean | null;
  /** It is meant to be tapped twice running. */
  repeats?: boolean;
  class?: string;
  label?: string;
  pressed?: boolean;
  describedBy?: string;
}

/** One that is refused keeps the focus, which a disabled one would drop. */
export function Button({ onPress, children, refused, repeats, label, pressed, describedBy, ...rest }: ButtonProps) {
  const reason = useId();
  const hasReason = typeof refused === "string" && refused !== "";
  function press() {
    if (refused) return;
    if (!repeats) guardAgainstRepeat();
    onPress();
  }
  return (
    <>
      <button
        type="button"
        class={rest.class}
        aria-label={label}
        aria-pressed={pressed}
        aria-disabled={Boolean(refused) || undefined}
        aria-describedby={hasReason ? reason : describedBy}
        onClick={press}
      >
        {children}
      </button>
      {hasReason && (
        <small class="reason" id={reason}>
          {refused}
        </small>
      )}
    </>
  );
}

interface StepperProps {
  label: string;
  value: number | null;
  least?: number;
  most: number;
  onStep: (by: number) => void;
  children?: ComponentChildren;
}

export function Stepper({ label, value, least = 0, most, onStep, children }: StepperProps) {
  return (
    <div class="stepper" role="group" aria-label={label}>
      <span>{children ?? label}</span>
      <Button label={`${label} −1`} refused={value !== null && value <= least} repeats onPress={() => onStep(-1)}>
        −
      </Button>
      <b aria-live="polite">{value ?? "–"}</b>
      <Button label={`${label} +1`} refused={value !== null && value >= most} repeats onPress={() => onStep(1)}>
        +
      </Button>
    </div>
  );
}

interface TextProps {
  label: string;
  value: string;
  onType: (value: string) => void;
  problem?: string | false;
  long?: boolean;
  lines?: number;
  numeric?: boolean;
  suggestions?: string[];
}

/** Saves each letter, so that closing the page loses none. */
export function TextField({ label, value, onType, problem, long, lines, numeric, suggestions }: TextProps) {
  const id = useId();
  const shared = {
    id,
    value,
    "aria-invalid": Boolean(problem) || undefined,
    "aria-describedby": problem ? `${id}.problem` : undefined,
    onInput: (event: Event) => onType((event.target as HTMLInputElement).value),
  };
  const list = suggestions && `${id}.list`;
  return (
    <div class={long || lines ? "field long" : "field"}>
      <label for={id}>{label}</label>
      {lines ? (
        <textarea rows={lines} {...shared} />
      ) : (
        <input
          type="text"
          maxLength={200}
          autocomplete="off"
          inputMode={numeric ? "numeric" : undefined}
          list={list}
          {...shared}
        />
      )}
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((word) => (
            <option key={word} value={word} />
          ))}
        </datalist>
      )}
      {problem && (
        <span class="problem" role="alert" id={`${id}.problem`}>
          {problem}
        </span>
      )}
    </div>
  );
}

export interface Option {
  id: string;
  name: string;
}

interface SelectProps {
  label: string;
  options: Option[];
  groups?: { name: string; options: Option[] }[];
  value: string;
  onChoose: (id: string) => void;
}

export const NO_OPTION: Option = { id: "", name: "—" };

export function Select({ label, options, groups = [], value, onChoose }: SelectProps) {
  const id = useId();
  const listed = (some: Option[]) =>
    some.map((option) => (
      <option key={option.id} value={option.id}>
        {option.name}
      </option>
    ));
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {listed(options)}
        {groups
          .filter((group) => group.options.length)
          .map((group) => (
            <optgroup key={group.name} label={group.name}>
              {listed(group.options)}
            </optgroup>
          ))}
      </select>
    </div>
  );
}

interface TickProps {
  children: ComponentChildren;
  checked: boolean;
  onToggle: () => void;
  /** The name that it shares with the others of which only one can be chosen. */
  oneOf?: string;
  about?: ComponentChildren;
  problem?: string | false;
}

export function Tick({ children, checked, onToggle, oneOf, about, problem }: TickProps) {
  const id = useId();
  const kind = oneOf ? { type: "radio" as const, name: oneOf } : { type: "checkbox" as const };
  return (
    <label class="tick">
      <input {...kind} checked={checked} onChange={onToggle} aria-labelledby={id} aria-describedby={`${id}.about`} />
      <span>
        <span id={id}>{children}</span>
        <span id={`${id}.about`}>
          {about && <small>{about}</small>}
          {problem && (
            <small class="problem" role="alert">
              {problem}
            </small>
          )}
        </span>
      </span>
    </label>
  );
}

interface ChipsProps {
  label: string;
  options: (Option & { note?: string; isFaint?: boolean })[];
  value: string | undefined;
  onChoose: (id: string) => void;
}

/** One of a few, all in view. */
export function Chips({ label, options, value, onChoose }: ChipsProps) {
  const group = useId();
  return (
    <div class="chips" role="radiogroup" aria-label={label}>
      {options.map(({ id, name, note, isFaint }) => (
        <label key={id} class={isFaint ? "faint" : undefined}>
          <input
            type="radio"
            name={group}
            checked={id === value}
            onChange={() => onChoose(id)}
            aria-label={name}
            aria-describedby={note ? `${group}.${id.replace(/\s/g, "_")}` : undefined}
          />
          <span>
            {name} {note && <small id={`${group}.${id.replace(/\s/g, "_")}`}>{note}</small>}
          </span>
        </label>
      ))}
    </div>
  );
}
