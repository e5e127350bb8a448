package peers.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import peers.Options;

/**
 * Loads a file into Tallyboard's topic as {@link StreamsJob} loads its own: one order a record, keyed by user. The orders
 * lie behind an open transaction until standard input ends, so that nodes can start and join before the clock does.
 */
public final class GatedLoad {
    private static final String TOPIC = "tallyboard.orders";
    private static final String USER = "\"user_id\":\"";

    private GatedLoad() {}

    public static void main(String[] args) throws Exception {
        Options options = new Options(args, "--broker", "--partitions");
        String broker = options.text("--broker", "");
        int partitions = (int) options.number("--partitions", 1);
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker))) {
            admin.createTopics(List.of(new NewTopic(TOPIC, partitions, (short) 1)))
                    .all()
                    .get();
        }
        try (Producer<String, byte[]> gate = producer(
                Map.of("bootstrap.servers", broker, "transactional.id", "gate", "transaction.timeout.ms", 900_000))) {
            gate.initTransactions();
            gate.beginTransaction();
            for (int partition = 0; partition < partitions; partition++) {
                gate.send(new ProducerRecord<>(TOPIC, partition, null, null)).get();
            }
            load(broker, options);
            System.out.println("loaded");
            System.in.readAllBytes();
            gate.abortTransaction();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The benchmark checks that every order was counted.
    private static void load(String broker, Options options) throws Exception {
        try (Producer<String, byte[]> orders = producer(Map.of("bootstrap.servers", broker, "batch.size", 512 << 10));
                BufferedReader in = Files.newBufferedReader(options.file)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                orders.send(new ProducerRecord<>(TOPIC, userOf(line), line.getBytes(UTF_8)));
            }
        }
    }

    private static String userOf(String line) {
        int start = line.indexOf(USER) + USER.length();
        return line.substring(start, line.indexOf('"', start));
    }

    private static Producer<String, byte[]> producer(Map<String, Object> config) {
        return new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
    }
}
