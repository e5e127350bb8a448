package peers.duckdb;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Reads a CSV file of order lines, groups them into orders, and prints each day's GMV, orders and buyers. */
public final class GroupOrders {
    private static final String QUERY = """
            with orders as (
              select first("Order Date") as time, first("Customer ID") as buyer, sum(Quantity * "Unit Price") as amount
              from read_csv(?, types = {'Unit Price': 'DECIMAL(12, 2)', 'Quantity': 'INTEGER'})
              group by "Order ID")
            select cast(time as date) as day, sum(amount), count(*), count(distinct buyer)
            from orders group by day order by day
            """;

    private GroupOrders() {}

    public static void main(String[] args) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:")) {
            // The clock starts once the JVM and the native library are up.
            long start = System.nanoTime();
            try (PreparedStatement query = database.prepareStatement(QUERY)) {
                query.setString(1, args[0]);
                ResultSet days = query.executeQuery();
                while (days.next()) {
                    System.out.println(String.join(
                            " ", days.getString(1), days.getString(2), days.getString(3), days.getString(4)));
                }
            }
            System.err.println("seconds=" + (System.nanoTime() - start) / 1e9);
        }
    }
}
