#include "tools/print/pdf.hpp"

#include <algorithm>
#include <filesystem>

#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

constexpr const char* kEncoding = "UTF-8";

HPDF_REAL real(double value) { return static_cast<HPDF_REAL>(value); }

bool isGrey(Colour colour) { return colour.red == colour.green && colour.green == colour.blue; }

/// An archive brings its fonts along. Any other build uses the package that it was built with.
std::string findFont(std::string_view name) {
  std::error_code ignored;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  for (const std::filesystem::path& folder :
       {program.parent_path() / "../share/sudoku/fonts", std::filesystem::path(SUDOKU_FONT_DIR)}) {
    if (std::filesystem::exists(folder / name, ignored)) return folder / name;
  }
  throw Error("the book's font is missing: {}/{}. Debian calls it fonts-dejavu-core", SUDOKU_FONT_DIR, name);
}

/// The table by which readers search and copy text. That of libharu is malformed. Our codes are Unicode's
/// own, so each block of 256 that is in use stands for itself.
void replaceUnicodeMap(HPDF_Font font, const std::set<char32_t>& blocks) {
  std::string map =
      "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
      "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
      "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
      "1 begincodespacerange <0000> <FFFF> endcodespacerange\n";
  for (const std::uint32_t block : blocks)
    map += fmt::format("1 beginbfrange <{0:02X}00> <{0:02X}FF> <{0:02X}00> endbfrange\n", block);
  map += "endcmap CMapName currentdict /CMap defineresource pop end end\n";
  auto* table = static_cast<HPDF_Dict>(HPDF_Dict_GetItem(font, "ToUnicode", HPDF_OCLASS_DICT));
  if (table == nullptr) return;
  HPDF_MemStream_FreeData(table->stream);
  HPDF_Stream_WriteStr(table->stream, map.c_str());
}

void requireLetters(HPDF_FontDef font, std::string_view title) {
  if (printable(title) != title)
    throw Error("the title holds a control character, or is not UTF-8: {}", excerpt(title));
  for (; !title.empty(); title.remove_prefix(firstCodePoint(title).size)) {
    const auto [letter, size] = firstCodePoint(title);
    if (letter > 0xffff || HPDF_TTFontDef_GetGlyphid(font, static_cast<HPDF_UINT16>(letter)) == 0)
      throw Error(
          "the title's {} is not in the book's font, which has the Latin, Greek, Cyrillic, Armenian, "
          "Georgian, Hebrew and Arabic letters",
          excerpt(title.substr(0, size)));
  }
}

/// libharu embeds the parts of a letter, but not the parts of those parts, and so would leave out some
/// accented letters. A title that may have any gets the whole font.
void embedAllLetters(HPDF_FontDef font) {
  const auto* tables = static_cast<HPDF_TTFontDefAttr>(font->attr);
  std::fill_n(tables->glyph_tbl.flgs, tables->num_glyphs, HPDF_BYTE{1});
}

// A page without colour stays in greys, which printers charge less for.
void setStroke(HPDF_Page page, Colour colour) {
  isGrey(colour) ? HPDF_Page_SetGrayStroke(page, real(colour.red))
                 : HPDF_Page_SetRGBStroke(page, real(colour.red), real(colour.green), real(colour.blue));
}
void setFill(HPDF_Page page, Colour colour) {
  isGrey(colour) ? HPDF_Page_SetGrayFill(page, real(colour.red))
                 : HPDF_Page_SetRGBFill(page, real(colour.red), real(colour.green), real(colour.blue));
}

}  // namespace

Pdf::Pdf(Point pageSize, const std::string& title) : pageSize_(pageSize) {
  const auto noteError = [](HPDF_STATUS error, HPDF_STATUS /*detail*/, void* first) {
    if (auto& noted = *static_cast<HPDF_STATUS*>(first); noted == HPDF_OK && error != HPDF_STREAM_EOF)
      noted = error;
  };
  document_.reset(HPDF_New(noteError, &error_));
  if (!document_) throw std::bad_alloc();
  HPDF_Doc document = document_.get();
  HPDF_SetCompressionMode(document, HPDF_COMP_ALL);
  // A flat list of pages holds at most 8191.
  HPDF_SetPagesConfiguration(document, 1000);
  HPDF_UseUTFEncodings(document);
  HPDF_SetCurrentEncoder(document, kEncoding);
  const auto embedFont = [&](std::string_view name) {
    const std::string path = findFont(name);
    const char* loaded = HPDF_LoadTTFontFromFile(document, path.c_str(), HPDF_TRUE);
    if (loaded == nullptr) throw Error("cannot read the font {}: libharu's error {:#x}", path, error_);
    return HPDF_GetFont(document, loaded, kEncoding);
  };
  regular_ = embedFont("DejaVuSans.ttf");
  bold_ = embedFont("DejaVuSans-Bold.ttf");
  HPDF_FontDef titleFont = HPDF_GetFontDef(document, HPDF_Font_GetFontName(bold_));
  requireLetters(titleFont, title);
  if (codePointsOf(title).size() != title.size()) embedAllLetters(titleFont);
  if (!title.empty()) HPDF_SetInfoAttr(document, HPDF_INFO_TITLE, title.c_str());
}

void Pdf::addPage() {
  page_ = HPDF_AddPage(document_.get());
  HPDF_Page_SetWidth(page_, real(pageSize_.x));
  HPDF_Page_SetHeight(page_, real(pageSize_.y));
}

void Pdf::line(Point from, Point to, Pen pen) {
  HPDF_Page_SetLineWidth(page_, real(pen.width));
  setStroke(page_, pen.colour);
  HPDF_Page_SetLineCap(page_, pen.dash > 0 ? HPDF_BUTT_END : HPDF_ROUND_END);
  // libharu's own dashes are whole points long, and would not end at the corners.
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  const int dashes = pen.dash > 0 ? std::max(1, static_cast<int>(std::lround(length / pen.dash / 1.7))) : 0;
  const double gap = dashes > 0 ? 0.2 : 0;
  const int steps = std::max(dashes, 1);
  const auto along = [&](double step) { return from + (to - from) * std::clamp(step / steps, 0.0, 1.0); };
  for (int dash = 0; dash <= dashes; ++dash) {
    const Point start = along(dashes > 0 ? dash - 0.5 + gap : 0);
    const Point end = along(dashes > 0 ? dash + 0.5 - gap : 1);
    HPDF_Page_MoveTo(page_, real(start.x), fromBottom(start.y));
    HPDF_Page_LineTo(page_, real(end.x), fromBottom(end.y));
  }
  HPDF_Page_Stroke(page_);
}

void Pdf::fill(Point corner, Point size, Colour colour) {
  setFill(page_, colour);
  HPDF_Page_Rectangle(page_, real(corner.x), fromBottom(corner.y + size.y), real(size.x), real(size.y));
  HPDF_Page_Fill(page_);
}

void Pdf::disc(Point centre, double radius, Colour colour) {
  setFill(page_, colour);
  HPDF_Page_Circle(page_, real(centre.x), fromBottom(centre.y), real(radius));
  HPDF_Page_Fill(page_);
}

double Pdf::widthOf(std::string_view text, TextStyle style) const {
  int thousandths = 0;
  for (const char32_t letter : codePointsOf(text))
    thousandths += HPDF_Font_GetUnicodeWidth(fontOf(style), static_cast<HPDF_UNICODE>(letter));
  return thousandths * style.size / 1000;
}

void Pdf::text(Point at, const std::string& text, TextStyle style) {
  if (text.empty()) return;
  smallestText_ = std::min(smallestText_, style.size);
  for (const char32_t letter : codePointsOf(text)) unicodeBlocks_.insert(letter >> 8);
  const double left = at.x - widthOf(text, style) * static_cast<int>(style.align) / 2;
  HPDF_Page_SetFontAndSize(page_, fontOf(style), real(style.size));
  HPDF_Page_SetGrayFill(page_, real(style.grey));
  HPDF_Page_BeginText(page_);
  HPDF_Page_TextOut(page_, real(left), fromBottom(at.y), text.c_str());
  HPDF_Page_EndText(page_);
}

std::string Pdf::finish() {
  HPDF_Doc document = document_.get();
  for (HPDF_Font font : {regular_, bold_}) replaceUnicodeMap(font, unicodeBlocks_);
  HPDF_SaveToStream(document);
  HPDF_UINT32 size = HPDF_GetStreamSize(document);
  std::string bytes(size, '\0');
  HPDF_ReadFromStream(document, reinterpret_cast<HPDF_BYTE*>(bytes.data()), &size);
  if (error_ != HPDF_OK || size != bytes.size())
    throw Error("the PDF could not be made: libharu's error {:#x}", error_);
  return bytes;
}

}  // namespace sudoku
