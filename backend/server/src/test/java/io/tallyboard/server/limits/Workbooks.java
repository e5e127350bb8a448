package io.tallyboard.server.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Large workbooks of orders. As in those that Excel saves, each order's id is in the table of shared texts. */
final class Workbooks {
    private static final String RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";

    private Workbooks() {}

    static Path write(Path file, int orders, int idLength) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            zip.setLevel(Deflater.BEST_SPEED);
            part(zip, "[Content_Types].xml", """
                    <Types><Override PartName="/xl/workbook.xml" ContentType="%ssheet.main+xml"/>
                    <Override PartName="/xl/styles.xml" ContentType="%sstyles+xml"/>
                    <Override PartName="/xl/sharedStrings.xml" ContentType="%ssharedStrings+xml"/></Types>
                    """.formatted(TYPE, TYPE, TYPE));
            part(zip, "xl/workbook.xml", """
                    <workbook xmlns:r="%s"><sheets><sheet name="Orders" sheetId="1" r:id="s"/></sheets></workbook>
                    """.formatted(RELATION));
            part(zip, "xl/_rels/workbook.xml.rels", """
                    <Relationships><Relationship Id="s" Type="%s/worksheet" Target="worksheets/sheet1.xml"/></Relationships>
                    """.formatted(RELATION));
            part(zip, "xl/styles.xml", "<styleSheet/>");
            part(zip, "xl/sharedStrings.xml", "<sst>");
            repeat(zip, orders, i -> "<si><t>" + "x".repeat(idLength - 7) + (1_000_000 + i) + "</t></si>", "</sst>");
            String header = text("A1", "order_id") + text("B1", "timestamp") + text("C1", "amount");
            part(zip, "xl/worksheets/sheet1.xml", "<worksheet><sheetData><row r=\"1\">" + header + "</row>");
            repeat(zip, orders, Workbooks::row, "</sheetData></worksheet>");
        }
        return file;
    }

    private static String row(int order) {
        int row = order + 2;
        return "<row r=\"" + row + "\"><c r=\"A" + row + "\" t=\"s\"><v>" + order + "</v></c>"
                + text("B" + row, "2024-05-01 10:00") + "<c r=\"C" + row + "\"><v>1</v></c></row>";
    }

    private static String text(String cell, String text) {
        return "<c r=\"" + cell + "\" t=\"inlineStr\"><is><t>" + text + "</t></is></c>";
    }

    private static void part(ZipOutputStream zip, String name, String start) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(start.getBytes(UTF_8));
    }

    private static void repeat(ZipOutputStream zip, int count, IntFunction<String> element, String end)
            throws IOException {
        for (int i = 0; i < count; i++) {
            zip.write(element.apply(i).getBytes(UTF_8));
        }
        zip.write(end.getBytes(UTF_8));
    }
}
