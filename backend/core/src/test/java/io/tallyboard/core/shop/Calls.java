package io.tallyboard.core.shop;

import io.tallyboard.core.shop.Books.Call;
import java.util.Locale;

/** Deliveries in the shapes that the shops document. Single quotes stand for double ones. */
final class Calls {
    private Calls() {}

    /** Created on the 1st. {@code paidDay} is 0 for an order that is not paid. */
    static Call woo(int id, String status, int paidDay, int modifiedDay, String goods, String... refunds) {
        String paid = paidDay == 0 ? "null" : "'" + gmt(paidDay) + "'";
        return woo("""
                {'id':%d,'status':'%s','currency':'USD','customer_id':0,'date_created':'2024-10-31T23:00:00',
                 'date_created_gmt':'%s','date_paid_gmt':%s,'date_modified_gmt':'%s',
                 'shipping_total':'5.00','total_tax':'10.00',
                 'billing':{'first_name':'Firstname','address_1':'1 Some Street','email':'buyer@example.com'},
                 'line_items':[{'id':1,'name':'Tea','quantity':2,'subtotal':'999.00','total':'%s','total_tax':'10.00'}],
                 'refunds':[%s]}""".formatted(id, status, gmt(1), paid, gmt(modifiedDay), goods, String.join(",", refunds)));
    }

    static Call woo(String json) {
        return new Call(Shop.WOOCOMMERCE, "order.updated", "https://shop.example/", json.replace('\'', '"'));
    }

    static String wooRefund(int id, String total) {
        return "{'id':%d,'reason':'Firstname asked','total':'-%s'}".formatted(id, total);
    }

    static Call shopify(String topic, String json) {
        return new Call(Shop.SHOPIFY, topic, "shop.example", json.replace('\'', '"'));
    }

    /** Placed on the 1st. {@code more} is further members, each with a comma before it. */
    static String shopifyOrder(int updatedDay, String lines, String more) {
        return """
                {'id':5900000000000000001,'name':'#1001','test':false,'currency':'USD','email':'buyer@example.com',
                 'created_at':'2024-11-20T00:00:00-05:00','processed_at':'%s','updated_at':'%s',
                 'line_items':[%s]%s}""".formatted(zoned(1), zoned(updatedDay), lines, more);
    }

    static String shopifyLine(int id, String title, int quantity, String price, String more) {
        return "{'id':%d,'product_id':7,'title':'%s','name':'%s - Large','quantity':%d,%s%s}"
                .formatted(id, title, title, quantity, money("price", price), more);
    }

    static String shopifyRefund(int id, int day, String more) {
        return "{'id':%d,'order_id':5900000000000000001,'processed_at':'%s'%s}".formatted(id, zoned(day), more);
    }

    static String returned(String line, int quantity, String subtotal, String tax) {
        return ",'refund_line_items':[{'quantity':%d,%s,%s,'line_item':%s}]"
                .formatted(quantity, money("subtotal", subtotal), money("total_tax", tax), line);
    }

    /** The plain field and the buyer's money are decoys. */
    static String money(String name, String amount) {
        return ("'%s':'777','%s_set':{'shop_money':{'amount':'%s','currency_code':'USD'},"
                        + "'presentment_money':{'amount':'777','currency_code':'JPY'}}")
                .formatted(name, name, amount);
    }

    static String zoned(int day) {
        return gmt(day) + "-05:00";
    }

    private static String gmt(int day) {
        return String.format(Locale.ROOT, "2024-11-%02dT10:00:00", day);
    }
}
