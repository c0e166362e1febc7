# Scrapy gets the same job as Crawlee: it fetches, parses and looks up the markup, and stores nothing.
import json
import resource
import sys
import time

import scrapy

given = json.load(sys.stdin)


class Pages(scrapy.Spider):
    name = "pages"
    start_urls = given["urls"]
    custom_settings = {
        "CONCURRENT_REQUESTS": given["concurrency"],
        # The shops differ only in their ports, so Scrapy takes them for one domain.
        "CONCURRENT_REQUESTS_PER_DOMAIN": given["concurrency"],
        "COOKIES_ENABLED": False,
        "HTTPPROXY_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
    }

    def __init__(self, **arguments):
        super().__init__(**arguments)
        self.pages = 0
        self.before = time.process_time()

    def parse(self, response):
        response.css('script[type="application/ld+json"]::text').getall()
        response.css('[itemprop=price], meta[property="product:price:amount"]').attrib.get("content")
        self.pages += 1

    def closed(self, _reason):
        result = {
            "pages": self.pages,
            "cpuMs": (time.process_time() - self.before) * 1000,
            "peakMb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
            "version": scrapy.__version__,
        }
        print(json.dumps(result))
