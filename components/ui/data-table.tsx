"use client";

import { getCoreRowModel, getPaginationRowModel, getSortedRowModel, useReactTable } from "@tanstack/react-table";
import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Breakable } from "./breakable.tsx";
import { Button } from "./button.tsx";
import { useUrlState } from "./use-url-state.ts";

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** Makes the column sortable, where the table has all of its rows. */
  sortBy?(row: Row): string | number;
  /** Makes it sortable where the server pages the rows, by the address's `sort` and `order`. */
  sortKey?: string;
  /** `long` is for text that may have to wrap. `actions` hides the header and keeps the column narrow. */
  kind?: "long" | "number" | "actions";
}

interface DataTableProps<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  rowKey(row: Row, index: number): string | number;
  empty: ReactNode;
}

const ROWS_SHOWN = 100;
/** With more columns than this, rows are stacked where the table is as narrow as a phone. */
const NARROW_COLUMNS = 2;
const KINDS = {
  short: "max-w-52 wrap-break-word",
  long: "max-w-md min-w-36 wrap-anywhere",
  number: "text-right whitespace-nowrap tabular-nums",
  actions: "w-px py-1 text-right whitespace-nowrap",
};
const SORTABLE = "inline-flex items-center gap-1 hover:text-ink";
const SORT_ICONS = { asc: ArrowUp, desc: ArrowDown };
const SORT_WORDS = { asc: "ascending", desc: "descending" } as const;

export function DataTable<Row>({ label, rows, columns, rowKey, empty }: DataTableProps<Row>): ReactNode {
  // eslint-disable-next-line react-hooks/incompatible-library -- the warning concerns React's compiler, which is off
  const table = useReactTable({
    data: rows,
    columns: columns.map(({ header, sortBy }) => ({ id: header, accessorFn: sortBy })),
    getRowId: (row, index) => String(rowKey(row, index)),
    initialState: { pagination: { pageSize: ROWS_SHOWN } },
    autoResetPageIndex: false,
    getCoreRowModel: getCoreRowModel(),
    getSortedRowModel: getSortedRowModel(),
    getPaginationRowModel: getPaginationRowModel(),
  });
  const { params, hrefWith } = useUrlState();
  if (rows.length === 0) return empty;
  const shown = table.getRowModel().rows;

  return (
    <div className="@container relative overflow-x-auto rounded-lg border" role="group" aria-label={label} tabIndex={0}>
      <table className={clsx("w-full text-left", columns.length > NARROW_COLUMNS && "@max-xl:stacked")}>
        <thead className="bg-canvas text-xs text-muted">
          <tr>
            {columns.map(({ header, kind, sortKey }) => {
              const column = table.getColumn(header);
              const order = params.get("order") === "desc" ? "desc" : "asc";
              const sorted = params.get("sort") === sortKey ? order : column?.getIsSorted() || undefined;
              const Icon = sorted && SORT_ICONS[sorted];
              const title = (
                <>
                  {header}
                  {Icon && <Icon aria-hidden className="size-3" />}
                </>
              );
              return (
                <th
                  key={header}
                  scope="col"
                  aria-sort={sorted && SORT_WORDS[sorted]}
                  className={clsx("h-8 px-3 font-medium whitespace-nowrap", kind === "number" && "text-right")}
                >
                  {sortKey ? (
                    <Link
                      href={hrefWith({ sort: sortKey, order: sorted === "asc" ? "desc" : undefined })}
                      prefetch={false}
                      scroll={false}
                      className={SORTABLE}
                    >
                      {title}
                    </Link>
                  ) : column?.getCanSort() ? (
                    <button type="button" onClick={column.getToggleSortingHandler()} className={SORTABLE}>
                      {title}
                    </button>
                  ) : (
                    <span className={clsx(kind === "actions" && "sr-only")}>{header}</span>
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={row.id} className="border-t hover:bg-canvas">
              {columns.map(({ header, cell, kind }) => (
                <td
                  key={header}
                  data-label={kind === "actions" ? undefined : header}
                  className={clsx("px-3", kind !== "actions" && "py-2", KINDS[kind ?? "short"])}
                >
                  <Breakable>{cell(row.original)}</Breakable>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < rows.length && (
        <div className="flex items-center justify-between border-t px-3 py-2 text-muted">
          Showing {shown.length.toLocaleString("en")} of {rows.length.toLocaleString("en")}
          <Button small onClick={() => table.setPageSize(shown.length + ROWS_SHOWN)}>
            Show more
          </Button>
        </div>
      )}
    </div>
  );
}
