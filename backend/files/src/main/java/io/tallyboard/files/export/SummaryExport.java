package io.tallyboard.files.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.json.Json;
import io.tallyboard.files.table.SpreadsheetText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The tables of a summary that can be exported. */
public enum SummaryExport {
    DAYS,
    CATEGORIES;

    public void write(Summary summary, Format format, OutputStream out) throws IOException {
        if (format == Format.CSV) {
            writeCsv(summary, CsvWriter.builder().build(out));
            return;
        }
        List<?> rows = this == DAYS ? summary.days() : summary.categories();
        for (Object row : rows) {
            out.write(Json.write(row));
            out.write('\n');
        }
    }

    private void writeCsv(Summary summary, CsvWriter csv) throws IOException {
        if (this == DAYS) {
            csv.writeRecord("day", "gmv", "refunds", "net", "orders", "buyers");
            for (Summary.Day day : summary.days()) {
                csv.writeRecord(
                        day.day().toString(),
                        day.gmv(),
                        day.refunds(),
                        day.net(),
                        Long.toString(day.orders()),
                        Long.toString(day.buyers()));
            }
        } else {
            csv.writeRecord("category", "sales");
            summary.categories().forEach(row -> csv.writeRecord(SpreadsheetText.guard(row.name()), row.sales()));
        }
        csv.flush();
    }
}
