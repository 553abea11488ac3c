import type { MessageFormatter } from './message-formatter.ts'
import type { PagedList, Row, Section } from './page.ts'

/** Returns the rows of the page `list.pageIndex`, and the row that turns pages, which is empty if there is one page. */
export function paginateList(
  { sections, pageIndex, loadPage }: PagedList,
  rowsPerPage: number,
  formatter: MessageFormatter,
): { visibleRows: Row[]; pager: Row } {
  const pages = paginateSections(sections, rowsPerPage)
  const index = Math.min(pageIndex, pages.length - 1)
  const visibleRows = (pages[index] ?? []).map((createRow) => createRow())
  if (pages.length === 1) return { visibleRows, pager: [] }
  const pager: Row = [
    { label: 'button-previous', action: () => loadPage((index + pages.length - 1) % pages.length) },
    formatter.formatMessage('page-number', { page: index + 1, pages: pages.length }),
    { label: 'button-next', action: () => loadPage((index + 1) % pages.length) },
  ]
  return { visibleRows, pager }
}

/** Returns at least one page. A section that does not fit in the rest of a page starts a new one. */
function paginateSections(sections: Section[], rowsPerPage: number): Section[] {
  let page: Section = []
  const pages = [page]
  for (const section of sections) {
    for (const [index, createRow] of section.entries()) {
      const requiredRows = index === 0 ? Math.min(section.length, rowsPerPage) : 1
      if (page.length + requiredRows > rowsPerPage) pages.push((page = []))
      page.push(createRow)
    }
  }
  return pages
}
