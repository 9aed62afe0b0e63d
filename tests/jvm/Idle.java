// Idle.java - a JVM for tests and benchmarks. It collects its garbage once for each line of input.
// With the argument "forever" it reads none, and waits to be killed.
import java.io.BufferedReader;
import java.io.InputStreamReader;

public class Idle {
    static Object garbage;

    public static void main(String[] arguments) throws Exception {
        for (int block = 0; block < 50_000; block++)
            garbage = new byte[1000];
        System.out.println("ready");
        if (arguments.length > 0 && arguments[0].equals("forever"))
            Thread.currentThread().join();

        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        while (input.readLine() != null) {
            System.gc();
            System.out.println("ok");
        }
    }
}
