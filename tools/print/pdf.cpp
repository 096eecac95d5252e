#include "tools/print/pdf.hpp"

#include <hpdf.h>
#include <iconv.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

constexpr const char* kEncoding = "WinAnsiEncoding";

HPDF_REAL real(double value) { return static_cast<HPDF_REAL>(value); }

bool isGrey(Colour colour) { return colour.red == colour.green && colour.green == colour.blue; }

/// The fonts that every PDF reader has know the characters of Windows-1252.
std::string toWinAnsi(std::string text) {
  if (printable(text) != text)
    throw Error("the title holds a control character, or is not UTF-8: {}", excerpt(text));
  iconv_t converter = iconv_open("WINDOWS-1252", "UTF-8");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) throwSystemError("convert", "the title");
  std::string converted(text.size(), '\0');
  char* from = text.data();
  char* to = converted.data();
  std::size_t unread = text.size();
  std::size_t room = converted.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread != 0) {
    const std::string_view rest(from, unread);
    throw Error("the title's {} is not in the book's font, which has the Western European letters",
                excerpt(rest.substr(0, firstCodePoint(rest).size)));
  }
  converted.resize(converted.size() - room);
  return converted;
}

}  // namespace

struct Pdf::Handles {
  Point pageSize;
  std::string title;
  /// The first of libharu's errors. It reports them through C, where nothing may be thrown.
  HPDF_STATUS error = HPDF_OK;
  std::unique_ptr<std::remove_pointer_t<HPDF_Doc>, void (*)(HPDF_Doc)> document{nullptr, HPDF_Free};
  HPDF_Page page = nullptr;

  void setFont(TextStyle style) const {
    HPDF_Page_SetFontAndSize(
        page, HPDF_GetFont(document.get(), style.bold ? "Helvetica-Bold" : "Helvetica", kEncoding),
        real(style.size));
  }
  // A page without colour stays in greys, which printers charge less for.
  void setStroke(Colour colour) const {
    isGrey(colour) ? HPDF_Page_SetGrayStroke(page, real(colour.red))
                   : HPDF_Page_SetRGBStroke(page, real(colour.red), real(colour.green), real(colour.blue));
  }
  void setFill(Colour colour) const {
    isGrey(colour) ? HPDF_Page_SetGrayFill(page, real(colour.red))
                   : HPDF_Page_SetRGBFill(page, real(colour.red), real(colour.green), real(colour.blue));
  }
  HPDF_REAL fromBottom(double y) const { return real(pageSize.y - y); }
};

Pdf::Pdf(Point pageSize, const std::string& title)
    : handles_(std::make_unique<Handles>(Handles{pageSize, toWinAnsi(title)})) {
  const auto noteError = [](HPDF_STATUS error, HPDF_STATUS /*detail*/, void* first) {
    if (auto& noted = *static_cast<HPDF_STATUS*>(first); noted == HPDF_OK && error != HPDF_STREAM_EOF)
      noted = error;
  };
  handles_->document.reset(HPDF_New(noteError, &handles_->error));
  if (!handles_->document) throw std::bad_alloc();
  HPDF_SetCompressionMode(handles_->document.get(), HPDF_COMP_ALL);
  // A flat list of pages holds at most 8191.
  HPDF_SetPagesConfiguration(handles_->document.get(), 1000);
  if (!title.empty() && std::ranges::all_of(title, isAscii))
    HPDF_SetInfoAttr(handles_->document.get(), HPDF_INFO_TITLE, title.c_str());
}

Pdf::~Pdf() = default;

void Pdf::addPage() {
  handles_->page = HPDF_AddPage(handles_->document.get());
  HPDF_Page_SetWidth(handles_->page, real(handles_->pageSize.x));
  HPDF_Page_SetHeight(handles_->page, real(handles_->pageSize.y));
}

void Pdf::line(Point from, Point to, Pen pen) {
  HPDF_Page page = handles_->page;
  HPDF_Page_SetLineWidth(page, real(pen.width));
  handles_->setStroke(pen.colour);
  HPDF_Page_SetLineCap(page, pen.dash > 0 ? HPDF_BUTT_END : HPDF_ROUND_END);
  // libharu's own dashes are whole points long, and would not end at the corners.
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  const int dashes = pen.dash > 0 ? std::max(1, static_cast<int>(std::lround(length / pen.dash / 1.7))) : 0;
  const double gap = dashes > 0 ? 0.2 : 0;
  const int steps = std::max(dashes, 1);
  const auto along = [&](double step) { return from + (to - from) * std::clamp(step / steps, 0.0, 1.0); };
  for (int dash = 0; dash <= dashes; ++dash) {
    const Point start = along(dashes > 0 ? dash - 0.5 + gap : 0);
    const Point end = along(dashes > 0 ? dash + 0.5 - gap : 1);
    HPDF_Page_MoveTo(page, real(start.x), handles_->fromBottom(start.y));
    HPDF_Page_LineTo(page, real(end.x), handles_->fromBottom(end.y));
  }
  HPDF_Page_Stroke(page);
}

void Pdf::fill(Point corner, Point size, Colour colour) {
  handles_->setFill(colour);
  HPDF_Page_Rectangle(handles_->page, real(corner.x), handles_->fromBottom(corner.y + size.y), real(size.x),
                      real(size.y));
  HPDF_Page_Fill(handles_->page);
}

void Pdf::disc(Point centre, double radius, Colour colour) {
  handles_->setFill(colour);
  HPDF_Page_Circle(handles_->page, real(centre.x), handles_->fromBottom(centre.y), real(radius));
  HPDF_Page_Fill(handles_->page);
}

double Pdf::widthOf(const std::string& text, TextStyle style) {
  handles_->setFont(style);
  return HPDF_Page_TextWidth(handles_->page, text.c_str());
}

void Pdf::text(Point at, const std::string& text, TextStyle style) {
  const double left = at.x - widthOf(text, style) * static_cast<int>(style.align) / 2;
  HPDF_Page_SetGrayFill(handles_->page, real(style.grey));
  HPDF_Page_BeginText(handles_->page);
  HPDF_Page_TextOut(handles_->page, real(left), handles_->fromBottom(at.y), text.c_str());
  HPDF_Page_EndText(handles_->page);
}

void Pdf::title(Point at, double size, double width) {
  if (handles_->title.empty()) return;
  TextStyle style{size, true, TextStyle::Align::Centre};
  style.size *= std::min(1.0, width / widthOf(handles_->title, style));
  text(at, handles_->title, style);
}

std::string Pdf::finish() {
  HPDF_Doc document = handles_->document.get();
  HPDF_SaveToStream(document);
  HPDF_UINT32 size = HPDF_GetStreamSize(document);
  std::string bytes(size, '\0');
  HPDF_ReadFromStream(document, reinterpret_cast<HPDF_BYTE*>(bytes.data()), &size);
  if (handles_->error != HPDF_OK || size != bytes.size())
    throw Error("the PDF could not be made: libharu's error {:#x}", handles_->error);
  return bytes;
}

}  // namespace sudoku
