import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Event;
import jdk.jfr.Name;

/** Workers time each request with an event. A janitor now and then holds their monitor for 40 ms. */
public class Shop {
  @Name("shop.Request")
  static class Request extends Event {
    String tenant;
    int size;
    double price;
    boolean cached;
  }

  static synchronized void lookup() {}

  static synchronized void compact() throws InterruptedException {
    Thread.sleep(40);
  }

  static void handle(int number) {
    Request request = new Request();
    request.begin();
    request.tenant = number % 4 == 0 ? "globex" : "acme";
    request.size = -3;
    request.price = 2.5;
    lookup();
    for (long end = System.nanoTime() + 200_000; System.nanoTime() < end; ) {}
    request.commit();
  }

  static void work() {
    for (int number = 0; ; number++) {
      handle(number);
      LockSupport.parkNanos(2_000_000);
    }
  }

  public static void main(String[] arguments) throws InterruptedException {
    for (int i = 0; i < 3; i++) new Thread(Shop::work, "worker").start();
    Thread.currentThread().setName("janitor");
    System.out.println("ready");
    while (true) {
      compact();
      Thread.sleep(220);
    }
  }
}
