package io.tallyboard.core.shop;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.unbescape.html.HtmlEscape;

/** Names as a buyer saw them. Shops keep them as HTML, in deliveries and in exports. */
public final class ProductNames {
    /** HTML also allows some entities without their semicolon, which would turn "Pen&notebook" into "Pen¬ebook". */
    private static final Pattern ENTITY = Pattern.compile("&#?\\w{1,32};");

    private ProductNames() {}

    public static String decode(String html) {
        return ENTITY.matcher(html)
                .replaceAll(entity -> Matcher.quoteReplacement(HtmlEscape.unescapeHtml(entity.group())));
    }
}
