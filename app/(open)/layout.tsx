export { CardPage as default } from "@/components/shell/card-page.tsx";
