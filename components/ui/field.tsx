"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

export const CONTROL =
  "w-full rounded-md border border-line-strong bg-surface px-2.5 placeholder:text-muted/85 [&[readonly]]:bg-subtle";

interface Labelled {
  label: string;
  hint?: ReactNode;
}

type ControlProps = { id: string; "aria-describedby"?: string };

function Field({ label, hint, children }: Labelled & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({ label, hint, className, ...props }: Labelled & ComponentProps<"input">): ReactNode {
  const look =
    props.type === "file"
      ? "file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:px-3 file:font-medium"
      : [CONTROL, "h-8"];
  return (
    <Field {...{ label, hint }}>
      {(control) => <input className={clsx(look, className)} {...control} {...props} />}
    </Field>
  );
}

export function Textarea({ label, hint, className, ...props }: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Field {...{ label, hint }}>
      {(control) => <textarea rows={3} className={clsx(CONTROL, "py-1.5", className)} {...control} {...props} />}
    </Field>
  );
}

type DropdownProps = { options: (readonly [value: string, text: string])[] } & ComponentProps<"select">;

/** A select with no visible label. `className` sizes it. */
export function Dropdown({ options, className, ...props }: DropdownProps): ReactNode {
  return (
    <span className={clsx("relative flex", className)}>
      <select className={clsx(CONTROL, "field-sizing-content h-8 appearance-none truncate pr-8")} {...props}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden className="pointer-events-none absolute top-2 right-2 size-4 text-muted" />
    </span>
  );
}

export function Select({
  label,
  hint,
  options,
  ...props
}: Labelled & { options: Record<string, string> } & ComponentProps<"select">): ReactNode {
  return (
    <Field {...{ label, hint }}>
      {(control) => <Dropdown options={Object.entries(options)} {...control} {...props} />}
    </Field>
  );
}

/** A checkbox, or with `type="radio"` a radio button. */
export function Choice({ label, hint, ...props }: Labelled & ComponentProps<"input">): ReactNode {
  const id = useId();
  return (
    <div className="flex gap-2">
      <input
        id={id}
        type="checkbox"
        aria-describedby={hint ? `${id}-hint` : undefined}
        className="mt-0.5 size-4 shrink-0 accent-accent"
        {...props}
      />
      <div>
        <label htmlFor={id}>{label}</label>
        {hint && (
          <p id={`${id}-hint`} className="text-xs text-muted">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}

export function Fieldset({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 font-medium">{legend}</legend>
      {children}
    </fieldset>
  );
}

/** Fields side by side, where there is room. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid grid-cols-[repeat(auto-fit,minmax(11rem,1fr))] gap-4">{children}</div>;
}
