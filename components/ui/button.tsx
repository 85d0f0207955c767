import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "border-transparent bg-accent text-on-accent hover:opacity-90",
  secondary: "border-line-strong bg-surface hover:bg-subtle",
  danger: "border-line-strong bg-surface text-bad hover:bg-bad-tint",
};

export type ButtonVariant = keyof typeof VARIANTS;

interface Look {
  variant?: ButtonVariant;
  small?: boolean;
  className?: string;
}

function classes({ variant = "secondary", small, className }: Look): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap disabled:opacity-55 [&>svg]:size-3.5",
    small ? "h-7 px-2 text-xs" : "h-8 px-3",
    VARIANTS[variant],
    className,
  );
}

export function Button({ variant, small, className, ...props }: Look & ComponentProps<"button">): ReactNode {
  return <button type="button" className={classes({ variant, small, className })} {...props} />;
}

/** With `download`, a plain link to a file; otherwise a link to a page. */
export function ButtonLink({
  variant,
  small,
  className,
  ...props
}: Look & ComponentProps<"a"> & { href: string }): ReactNode {
  const look = classes({ variant, small, className });
  return props.download ? <a className={look} {...props} /> : <Link prefetch={false} className={look} {...props} />;
}

export const ICON_BUTTON =
  "inline-flex h-7 min-w-7 shrink-0 items-center justify-center rounded-md text-muted hover:bg-subtle hover:text-ink";

export function IconButton({
  icon: Icon,
  label,
  ...props
}: { icon: LucideIcon; label: string } & ComponentProps<"button">): ReactNode {
  return (
    <button type="button" aria-label={label} title={label} className={ICON_BUTTON} {...props}>
      <Icon aria-hidden className="size-4" />
    </button>
  );
}
